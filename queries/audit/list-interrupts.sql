SELECT id FROM interrupts WHERE raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
ORDER BY time, id
