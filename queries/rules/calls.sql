-- The calls that a rule's test might match. The filters only spare work: the policy decides.
SELECT id, session, position, epoch_ms(time)::DOUBLE AS atMs, tool, name, model,
  CASE WHEN tool = 'shell' THEN text END AS command, paths, coalesce(cwd, session_cwd) AS cwd
FROM raw.placed
WHERE kind = 'call' AND raw.selected(time, project, agent, $filter)
  AND session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
  AND (list_contains(from_json($anyUseOf, '["VARCHAR"]'), lower(tool))
    OR (tool = 'shell' AND regexp_matches(text, $command))
    OR regexp_matches(CASE WHEN tool = 'shell' THEN text ELSE paths END, $path))
