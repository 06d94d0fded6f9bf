SELECT session, position FROM moments
WHERE id IN (SELECT unnest(from_json($ids, '["VARCHAR"]'))) AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
  AND session NOT IN (FROM raw.prompts_only)
