-- The prompts view costs a window over every response, so the audit reads it once.
CREATE OR REPLACE TEMP TABLE audited AS
SELECT id, session, family, project, agent, coalesce(model, 'unknown') AS model, time, text, pasted, via, verdict, pushback, repeat
FROM prompts
WHERE raw.selected(time, project, agent, $filter)
  AND coalesce(coalesce(model, 'unknown') = ($filter::JSON ->> 'model'), true)
