SELECT id, family, time AS "at", command
FROM tool_calls
WHERE command IS NOT NULL AND outcome NOT IN ('rejected', 'blocked', 'cancelled')
  AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
  -- The sieves spare parsing most commands.
  AND regexp_matches(command, $sieves::JSON ->> 0) AND regexp_matches(command, $sieves::JSON ->> 1)
ORDER BY time, id
