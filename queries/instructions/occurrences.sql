SELECT id, session, family, project, position, epoch_ms(time) AS time
FROM raw.placed
WHERE id IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $ids AS json))
