-- When each session had a prompt or used one of $tools. A rule's opportunities can be all of those.
SELECT session, CASE WHEN kind = 'call' THEN lower(tool) END AS tool, list(epoch_ms(time)::DOUBLE) AS times
FROM raw.placed
WHERE ((kind = 'prompt' AND via <> 'history') OR (kind = 'call' AND list_contains(from_json($tools, '["VARCHAR"]'), lower(tool))))
  AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
GROUP BY ALL
