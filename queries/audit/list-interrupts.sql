SELECT id FROM interrupts WHERE raw.selected(time, project, agent, $filter)
ORDER BY time, id
