-- Every failed call, and what could have mended it: the next few successful commands and edits.
WITH steps AS (
  SELECT id, session, outcome, tool = 'shell' OR starts_with(name, 'mcp') AS is_command,
    row_number() OVER (PARTITION BY session ORDER BY position, id) AS step
  FROM raw.moments
  WHERE standing = 0 AND kind = 'call'
    AND (outcome = 'failed' OR tool IN ('shell', 'edit', 'write') OR starts_with(name, 'mcp'))
),
windows AS (
  SELECT session, step + unnest(range(CASE WHEN is_command THEN $window + 1 ELSE 1 END)) AS step
  FROM steps WHERE outcome = 'failed'
),
near AS (SELECT id, step, is_command FROM steps SEMI JOIN windows USING (session, step) WHERE outcome IN ('ok', 'failed'))
-- One JSON text to a session crosses into JavaScript several times faster than rows do.
SELECT family, project, agent, coalesce(session_cwd, '') AS "sessionCwd", '[' || string_agg(to_json({
  id: id, step: step, tool: tool, name: name, outcome: outcome, exitCode: exit_code, response: response,
  text: CASE WHEN is_command THEN coalesce(text, '') ELSE '' END,
  error: CASE WHEN is_command THEN coalesce(error, '') ELSE '' END,
  time: epoch_ms(time), escalated: coalesce(via = 'escalated', false), cwd: cwd
})) || ']' AS calls
FROM raw.placed JOIN near USING (id)
WHERE kind = 'call'
GROUP BY session, family, project, agent, session_cwd
ORDER BY session
