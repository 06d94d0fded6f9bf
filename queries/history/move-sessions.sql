UPDATE raw.sessions s SET project = m.project, project_key = m.project_key, family = m.family
FROM (
  SELECT unnest(from_json(json, '[{"id": "VARCHAR", "project": "VARCHAR", "project_key": "VARCHAR", "family": "VARCHAR"}]'), recursive := true)
  FROM (SELECT $moved AS json)
) m
WHERE m.id = s.id
