-- Every prompt, oldest first, with the end of what the agent had last said in its session.
-- It does not read the `prompts` view, which also works out each prompt's model and takes twice as long.
WITH begun AS (
  SELECT session, min(position) AS position FROM raw.timeline WHERE kind IN ('message', 'call') GROUP BY session
),
replies AS (SELECT session, position, text FROM raw.timeline WHERE kind = 'message')
SELECT p.id, p.session, p.family, p.project, p.position, p.text,
  coalesce(l.verdict, v.verdict, 'none') AS verdict,
  epoch_ms(p.time) / 86400000 AS day,
  coalesce(b.position < p.position, false) AS "afterWork",
  coalesce(lower(right(r.text, 800)), '') AS "lastReply"
FROM (SELECT id, session, family, project, position, time, text FROM raw.placed WHERE kind = 'prompt') p
ASOF LEFT JOIN replies r ON r.session = p.session AND r.position < p.position
LEFT JOIN begun b ON b.session = p.session
LEFT JOIN raw.verdicts v ON v.prompt = p.id AND v.session = p.session
LEFT JOIN raw.relabels l ON l.prompt = p.id
ORDER BY p.time, p.session, p.position, p.id
