-- Each call that was rejected or blocked, with the first call that the agent made when it next had the word.
WITH stopped AS MATERIALIZED (
  SELECT id, session, time, outcome, tool, hash(text, paths, edit_after) AS input, coalesce(response, id) AS response
  FROM raw.placed
  WHERE outcome IN ('rejected', 'blocked') AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
),
-- Ordered backwards, so that a running minimum is the next one.
ahead AS (
  SELECT session, position, kind, coalesce(response, id) AS response,
    min(position) FILTER (kind = 'prompt') OVER later AS next_prompt,
    min(position) FILTER (kind = 'call') OVER later AS next_call
  FROM raw.timeline
  WHERE kind IN ('prompt', 'message', 'call') AND session IN (SELECT session FROM stopped)
  WINDOW later AS (PARTITION BY session ORDER BY position DESC ROWS UNBOUNDED PRECEDING)
),
-- The reply's first call, unless the person spoke again before it.
replies AS (
  SELECT session, position, response,
    lag(CASE WHEN next_prompt IS NULL OR next_call < next_prompt THEN next_call END)
      OVER (PARTITION BY session ORDER BY position DESC) AS reply_call
  FROM ahead WHERE kind <> 'prompt'
),
-- Calls made together were made before the agent knew of the refusal, so the response's last moment counts.
followed AS (
  SELECT s.*, reply_call
  FROM stopped s JOIN replies r USING (session, response)
  QUALIFY row_number() OVER (PARTITION BY s.id ORDER BY r.position DESC) = 1
)
SELECT s.id, s.outcome, s.tool, CASE
    WHEN next.tool IS NULL THEN 'stopped'
    WHEN next.tool = 'ask' THEN 'asked'
    -- A plan's text is not stored, so two plans would look the same.
    WHEN next.tool = s.tool AND s.tool <> 'plan' AND hash(next.text, next.paths, next.edit_after) = s.input THEN 'retried'
    WHEN next.tool = s.tool THEN 'changed'
    ELSE 'switched'
  END AS step
FROM followed s
LEFT JOIN raw.timeline next ON next.session = s.session AND next.position = s.reply_call AND next.kind = 'call'
ORDER BY s.time, s.id
