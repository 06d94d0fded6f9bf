-- Every failed call, and the calls that could have mended it: the next few that ran or changed something.
WITH steps AS (
  SELECT id, session, family, project, agent, tool, name, text, outcome, exit_code, error, response, time, via,
    coalesce(cwd, session_cwd) AS cwd, session_cwd,
    row_number() OVER (PARTITION BY session ORDER BY position, id) AS step
  FROM raw.placed
  WHERE kind = 'call' AND (outcome = 'failed' OR tool NOT IN ('read', 'search', 'status', 'todo', 'web'))
),
near AS (
  SELECT DISTINCT session, step + unnest(range(CASE WHEN tool IN ('edit', 'write', 'read') THEN 1 ELSE $window + 1 END)) AS step
  FROM steps WHERE outcome = 'failed'
)
-- One JSON text to a session crosses into JavaScript several times faster than rows do.
SELECT to_json(list({
  id: id, step: step, family: family, project: project, agent: agent, tool: tool, name: name, outcome: outcome,
  text: coalesce(text, ''), error: CASE WHEN outcome = 'failed' THEN coalesce(error, '') ELSE '' END,
  exitCode: exit_code, response: response, time: epoch_ms(time), escalated: coalesce(via = 'escalated', false),
  cwd: coalesce(cwd, ''), sessionCwd: coalesce(session_cwd, '')
} ORDER BY step))::VARCHAR AS calls
FROM steps SEMI JOIN near USING (session, step)
GROUP BY session
ORDER BY session
