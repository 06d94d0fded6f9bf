SELECT m.id, session, family, project, revision, position, epoch_ms(time) AS time
FROM raw.moments m JOIN raw.sessions s ON s.id = m.session
WHERE standing = 0 AND m.id IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $ids AS json))
