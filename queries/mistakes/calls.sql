-- Every failed call, and the calls that could have mended it: the next few that ran or changed something.
WITH steps AS (
  SELECT id, session, outcome = 'failed' AS failed, tool = 'shell' OR starts_with(name, 'mcp') AS mendable,
    row_number() OVER (PARTITION BY session ORDER BY position, id) AS step
  FROM raw.moments
  WHERE standing = 0 AND kind = 'call'
    AND (outcome = 'failed' OR tool IN ('shell', 'edit', 'write') OR starts_with(name, 'mcp'))
),
windows AS (
  SELECT session, step + unnest(range(CASE WHEN mendable THEN $window + 1 ELSE 1 END)) AS step FROM steps WHERE failed
),
near AS (SELECT id, step FROM steps SEMI JOIN windows USING (session, step))
-- One JSON text to a session crosses into JavaScript several times faster than rows do.
SELECT '[' || string_agg(to_json({
  id: id, step: step, family: family, project: project, agent: agent, tool: tool, name: name, outcome: outcome,
  text: coalesce(text, ''), error: CASE WHEN outcome = 'failed' THEN coalesce(error, '') ELSE '' END,
  exitCode: exit_code, response: response, time: epoch_ms(time), escalated: coalesce(via = 'escalated', false),
  cwd: coalesce(cwd, session_cwd, ''), sessionCwd: coalesce(session_cwd, '')
})) || ']' AS calls
FROM raw.placed JOIN near USING (id)
WHERE kind = 'call'
GROUP BY session
ORDER BY session
