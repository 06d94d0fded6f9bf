-- The prompts of the sessions that an SDK started, whether or not they were taken for templates before.
SELECT m.session, m.id, min(m.text) AS text, bool_or(m.via = 'template') AS "wasTemplate",
  bool_or(m.via <> 'template') AS "wasTyped", bool_and(m.via IN ('typed', 'template')) AS plain
FROM raw.moments m
WHERE (m.kind = 'prompt' OR m.via = 'template')
  AND m.session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
GROUP BY m.session, m.id
ORDER BY m.session, min(m.position), m.id
