-- The calls that a rule's test might match. The filters only spare work: the policy decides.
CREATE OR REPLACE TEMP TABLE rule_calls AS
SELECT row_number() OVER () AS number, id, file, line, session, position, epoch_ms(time) AS atMs, tool, name, model,
  CASE WHEN tool = 'shell' THEN text END AS command, paths, coalesce(cwd, session_cwd) AS cwd
FROM raw.placed
WHERE kind = 'call' AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
  AND session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
  AND (list_contains(from_json($anyUseOf, '["VARCHAR"]'), lower(tool))
    OR CASE WHEN tool = 'shell' THEN regexp_matches(text, $command) ELSE regexp_matches(paths, $path) END);
SELECT count(*) AS calls FROM rule_calls
