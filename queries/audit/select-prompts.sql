-- The prompts view costs a window over every response, so the audit reads it once.
-- A comparison needs one judge on both sides, which is a deep scan's model only if it has read every prompt.
CREATE OR REPLACE TEMP TABLE audited AS
SELECT id, file, line, session, family, project, agent, coalesce(model, 'unknown') AS model, time, text, pasted, via,
  verdict, pushback, repeat, deep_read,
  CASE WHEN bool_and(deep_read) OVER () THEN pushback ELSE offline_verdict <> 'none' END AS compared_pushback,
  CASE WHEN bool_and(deep_read) OVER () THEN repeat ELSE offline_repeat END AS compared_repeat
FROM prompts
WHERE raw.selected(time, project, agent, $filter)
  AND coalesce(coalesce(model, 'unknown') = ($filter::JSON ->> 'model'), true)
