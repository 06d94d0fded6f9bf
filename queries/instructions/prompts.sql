-- Every prompt, oldest first, with the end of what the agent had last said in its session.
WITH begun AS (
  SELECT session, min(position) AS position FROM raw.timeline WHERE kind IN ('message', 'call') GROUP BY session
),
replies AS (SELECT session, position, text FROM raw.timeline WHERE kind = 'message')
SELECT p.id, p.session, p.family, p.project, p.position, p.text, p.verdict,
  row_number() OVER (ORDER BY p.time, p.session, p.position, p.id)::INTEGER AS "order",
  epoch_ms(p.time) / 86400000 AS day,
  coalesce(b.position < p.position, false) AS "afterWork",
  coalesce(lower(right(r.text, 1200)), '') AS "lastReply"
FROM prompts p
LEFT JOIN begun b USING (session)
ASOF LEFT JOIN replies r ON r.session = p.session AND r.position < p.position
ORDER BY "order"
