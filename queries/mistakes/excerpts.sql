-- Every failed command with the $window calls after it, and the prompts and usage between them.
WITH steps AS (
  SELECT rowid AS row, session, position, tool = 'shell' OR starts_with(name, 'mcp') AS is_command,
    outcome = 'failed' OR (outcome = 'ok' AND error <> '') AS failed,
    count_if(kind = 'call') OVER (PARTITION BY session ORDER BY position, id)::BIGINT AS step
  FROM raw.moments WHERE standing = 0 AND kind IN ('call', 'usage', 'prompt')
),
windows AS (SELECT session, step + unnest(range($window + 1)) AS step FROM steps WHERE is_command AND failed),
excerpts AS (
  -- One JSON text to a session crosses into JavaScript several times faster than rows do. The patch drops nulls.
  SELECT m.session, '[' || string_agg(json_merge_patch('{}', to_json({
    id: id, kind: kind, time: epoch_ms(time), tool: tool, name: name, outcome: outcome, exitCode: exit_code,
    response: response, via: via, cwd: cwd, inputTokens: input_tokens, outputTokens: output_tokens,
    text: CASE WHEN is_command THEN text END, error: CASE WHEN is_command THEN error END
  })), ',' ORDER BY m.position, id) || ']' AS moments
  FROM (FROM steps SEMI JOIN windows USING (session, step)) near JOIN raw.moments m ON m.rowid = near.row
  GROUP BY m.session
)
SELECT family, project, agent, coalesce(cwd, '') AS cwd, moments
FROM excerpts JOIN raw.sessions ON id = session
ORDER BY session
