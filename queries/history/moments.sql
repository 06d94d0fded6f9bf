SELECT id, file, line, agent, session, family, project, time AS "at", kind, text, via, tool, name,
  coalesce(string_split(paths, chr(10)), []) AS paths, outcome, exit_code AS "exitCode", error
FROM raw.placed
WHERE id IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $ids AS json))
ORDER BY time, id
