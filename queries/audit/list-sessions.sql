SELECT arg_min(id, position) AS id
FROM raw.placed
WHERE kind = 'prompt' AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
GROUP BY session
ORDER BY min(time), id
