SELECT source, session, id, kind, line, epoch_ms(time) AS "timeMs", md5(concat(text, name, paths)) AS content
FROM raw.moments
WHERE source IN (SELECT unnest(from_json($sources, '["INTEGER"]')))
ORDER BY position, source
