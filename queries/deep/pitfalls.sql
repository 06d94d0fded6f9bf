-- The given moments and all pushback, each with what led to it or followed it. The latest family comes first.
WITH wanted AS (
  SELECT unnest(from_json($ids, '["VARCHAR"]')) AS id
  UNION
  SELECT id FROM prompts WHERE pushback
),
neighboured AS (
  SELECT id, session, family, project, agent, time, kind, tool, name, text, error,
    last_value(CASE WHEN kind = 'message' THEN text END IGNORE NULLS)
      OVER (PARTITION BY session ORDER BY position) AS last_message,
    first_value(CASE WHEN tool = 'shell' AND outcome = 'ok' THEN text END IGNORE NULLS)
      OVER (PARTITION BY session ORDER BY position ROWS BETWEEN 1 FOLLOWING AND 6 FOLLOWING) AS next_success
  FROM raw.placed WHERE kind IN ('prompt', 'message', 'call')
)
SELECT m.id, m.family, m.project, m.agent, m.kind, CASE WHEN m.tool <> 'shell' THEN m.name END AS tool,
  coalesce(m.text, '') AS text, coalesce(m.error, '') AS error,
  coalesce(p.pushback, false) AS pushback,
  coalesce(CASE m.kind WHEN 'prompt' THEN m.last_message WHEN 'call' THEN m.next_success END, '') AS neighbour
FROM neighboured m
SEMI JOIN wanted USING (id)
JOIN families f ON f.id = m.family
LEFT JOIN prompts p ON p.id = m.id
ORDER BY f.ended DESC, m.family, m.time, m.id
