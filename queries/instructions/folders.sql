SELECT id, cwd
FROM raw.sessions
WHERE id IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $ids AS json))
