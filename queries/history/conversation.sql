-- The moments around one, in its session's order.
WITH centre AS (SELECT session, position FROM raw.moments WHERE id = $id AND standing = 0),
own AS (
  SELECT m.*, m.position - c.position AS distance
  FROM raw.timeline m JOIN centre c USING (session) WHERE m.kind <> 'usage'
),
near AS (
  (FROM own WHERE distance < 0 ORDER BY position DESC LIMIT $before)
  UNION ALL
  (FROM own WHERE distance >= 0 ORDER BY position LIMIT $after + 1)
)
SELECT m.id, f.file, m.line, s.agent, m.session, s.family, s.project, m.time AS "at", m.kind, m.text, m.via, m.tool,
  m.name, coalesce(string_split(m.paths, chr(10)), []) AS paths, m.outcome, m.exit_code AS "exitCode", m.error
FROM near m JOIN raw.sources f ON f.id = m.source JOIN raw.sessions s ON s.id = m.session
ORDER BY m.position
