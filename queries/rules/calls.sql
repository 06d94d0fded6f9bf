-- The calls that a rule's test might match. The filters only spare work: the policy decides.
-- They come as one JSON text, which Node reads several times as fast as it converts rows.
SELECT coalesce(to_json(list({
  id: id, file: file, line: line, session: session, position: position, atMs: epoch_ms(time), tool: tool, name: name,
  model: model, command: CASE WHEN tool = 'shell' THEN text END, paths: paths, cwd: coalesce(cwd, session_cwd)
}))::VARCHAR, '[]') AS calls
FROM raw.placed
WHERE kind = 'call' AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
  AND session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
  AND (list_contains(from_json($anyUseOf, '["VARCHAR"]'), lower(tool))
    OR CASE WHEN tool = 'shell' THEN regexp_matches(text, $command) ELSE regexp_matches(paths, $path) END)
