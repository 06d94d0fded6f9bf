-- Each call that was rejected or blocked, with the first call that the agent made when it next had the word.
WITH stopped AS (
  SELECT id, session, time, position, outcome, tool, text, paths, edit_after, coalesce(response, id) AS response
  FROM raw.placed
  WHERE outcome IN ('rejected', 'blocked') AND raw.selected(time, project, agent, $filter)
),
around AS MATERIALIZED (
  SELECT session, position, kind, tool, text, paths, edit_after, coalesce(response, id) AS response
  FROM raw.timeline
  WHERE kind IN ('prompt', 'message', 'call') AND session IN (SELECT session FROM stopped)
),
-- Calls made together were made before the agent knew of the refusal.
response_ends AS (SELECT session, response, max(position) AS position FROM around GROUP BY session, response)
SELECT s.id, s.outcome, s.tool, CASE
    WHEN call.position IS NULL OR call.position > prompt.position THEN 'stopped'
    WHEN (call.tool, call.text, call.paths, call.edit_after) IS NOT DISTINCT FROM (s.tool, s.text, s.paths, s.edit_after)
      THEN 'retried'
    WHEN call.tool = 'ask' THEN 'asked'
    WHEN call.tool = s.tool THEN 'changed'
    ELSE 'switched'
  END AS step
FROM stopped s
JOIN response_ends ended USING (session, response)
ASOF LEFT JOIN (FROM around WHERE kind <> 'prompt') reply ON reply.session = s.session AND reply.position > ended.position
ASOF LEFT JOIN (FROM around WHERE kind = 'call') call ON call.session = s.session AND call.position > ended.position
ASOF LEFT JOIN (FROM around WHERE kind = 'prompt') prompt ON prompt.session = s.session AND prompt.position > reply.position
ORDER BY s.time, s.id
