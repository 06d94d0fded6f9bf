-- Every prompt, with the end of what the agent had said since the prompt before it.
WITH turns AS (
  SELECT id, kind, CASE WHEN lag(kind) OVER earlier = 'message' THEN lag(right(text, 1000)) OVER earlier END AS said
  FROM raw.timeline WHERE kind IN ('prompt', 'message') AND standing = 0
  WINDOW earlier AS (PARTITION BY session ORDER BY position)
)
SELECT p.id, p.family, p.project, p.agent, epoch_ms(p.time) AS time, p.text, coalesce(t.said, '') AS "agentSaid",
  CASE WHEN p.pushback THEN 1 ELSE coalesce(p.score, 0) END AS score, p.pasted AS marked
FROM prompts p LEFT JOIN turns t ON t.id = p.id AND t.kind = 'prompt'
ORDER BY p.time, p.position, p.id
