-- The prompts of some of those sets, oldest first.
WITH wanted AS (SELECT unnest(from_json(json, '["VARCHAR"]')) AS shared FROM (SELECT $sets AS json)),
ends AS (
  SELECT session, id, time, text, '<' || opening AS shared FROM raw.requests
  UNION ALL
  SELECT session, id, time, text, '>' || closing FROM raw.requests
)
SELECT shared, r.id, s.family, r.text
FROM ends r SEMI JOIN wanted USING (shared) JOIN raw.sessions s ON s.id = r.session
ORDER BY r.time, r.id
