-- The calls and prompts that triggers might match. The filters only spare work: the matcher decides.
SELECT id, session, position, epoch_ms(time)::DOUBLE AS atMs, kind, tool, outcome,
  CASE WHEN kind = 'prompt' OR (tool = 'shell' AND $readsCalls) THEN text END AS text,
  CASE WHEN $readsCalls THEN paths END AS paths,
  CASE WHEN $readsCalls THEN coalesce(cwd, session_cwd) END AS cwd,
  CASE WHEN outcome = 'failed' THEN error END AS error
FROM raw.placed
WHERE session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
  AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
  AND CASE kind
    WHEN 'prompt' THEN regexp_matches(lower(text), $prompt)
    WHEN 'call' THEN list_contains(from_json($anyUseOf, '["VARCHAR"]'), lower(tool))
      OR (tool = 'shell' AND regexp_matches(text, $command1) AND regexp_matches(text, $command2) AND regexp_matches(text, $command3))
      OR (outcome = 'failed' AND regexp_matches(error, $error1) AND regexp_matches(error, $error2))
      OR ($watchesPaths AND (paths IS NOT NULL OR tool = 'shell')
        AND regexp_matches(concat(paths, ' ', coalesce(cwd, session_cwd), ' ', CASE WHEN tool = 'shell' THEN text END), $path))
  END
ORDER BY session, position
