SELECT id, text FROM raw.placed
WHERE kind = 'prompt' AND via <> 'history' AND raw.selected(time, project, agent, $filter) ORDER BY time, id
