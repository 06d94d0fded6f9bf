SELECT id FROM automated WHERE raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter) AND reason = coalesce($name, reason)
ORDER BY time, id
