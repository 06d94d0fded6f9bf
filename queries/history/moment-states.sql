-- For each of $ids, a value that changes whenever that moment or its place may have. It reads none of the stored text.
SELECT m.id, hash(s.id, s.revision, s.family, s.project)::VARCHAR AS state
FROM raw.moments m JOIN raw.sessions s ON s.id = m.session
WHERE m.standing = 0 AND m.id IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $ids AS json))
