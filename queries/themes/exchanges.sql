-- Each of the prompts $ids of $sessions, between the end of the agent's message and the start of its answer.
WITH wanted AS (SELECT unnest(from_json($sessions, '["VARCHAR"]')) AS session),
talk AS (
  SELECT id, session, position, standing, kind, text, pasted, CASE WHEN kind = 'message' THEN text END AS message
  FROM raw.timeline
  WHERE kind IN ('prompt', 'message') AND session IN (FROM wanted)
    AND source IN (SELECT source FROM raw.session_facts SEMI JOIN wanted USING (session))
)
SELECT id, text, pasted,
  coalesce(lag(right(message, 400)) OVER in_order, '') AS message,
  coalesce(lead(left(message, 400)) OVER in_order, '') AS answer
FROM talk
WINDOW in_order AS (PARTITION BY session ORDER BY position, id)
QUALIFY standing = 0 AND id IN (SELECT unnest(from_json($ids, '["VARCHAR"]')))
ORDER BY id
