SELECT first_call AS id, model
FROM responses
WHERE first_call IS NOT NULL AND raw.selected(time, project, agent, $filter)
  AND coalesce(model = ($filter::JSON ->> 'model'), true)
ORDER BY time, id
