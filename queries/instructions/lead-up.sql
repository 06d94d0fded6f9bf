-- What came just before each occurrence: the prompt that began the turn, and the turn's last commands and edits.
WITH given AS (
  SELECT unnest(from_json(json, '[{"id": "VARCHAR", "session": "VARCHAR", "position": "BIGINT"}]'), recursive := true)
  FROM (SELECT $occurrences AS json)
),
turns AS (
  SELECT g.*, coalesce(p.position, 0) AS since
  FROM given g ASOF LEFT JOIN (SELECT session, position FROM raw.timeline WHERE kind = 'prompt') p
    ON p.session = g.session AND p.position < g.position
)
SELECT t.id, coalesce(m.tool, 'prompt') AS source, left(CASE WHEN m.tool IN ('edit', 'write') THEN m.paths ELSE m.text END, $chars) AS text
FROM turns t JOIN raw.timeline m ON m.session = t.session AND m.position >= t.since AND m.position < t.position
WHERE m.kind = 'prompt' OR (m.kind = 'call' AND m.tool IN ('shell', 'edit', 'write'))
QUALIFY row_number() OVER (PARTITION BY t.id, m.tool ORDER BY m.position DESC) <= $calls
ORDER BY t.id, m.position
