SELECT id, text FROM moments WHERE kind = 'prompt' AND raw.selected(time, project, agent, $filter) ORDER BY time, id
