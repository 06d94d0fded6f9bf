-- Each of $sessions with its moments, copied history included.
-- One JSON text to a session crosses into JavaScript several times faster than rows do. The patch drops nulls.
WITH wanted AS (SELECT unnest(from_json(json, '["VARCHAR"]')) AS session FROM (SELECT $sessions AS json)),
lists AS (
  SELECT session, '[' || string_agg(json_merge_patch('{}', to_json({
    id: id, kind: kind, time: epoch_ms(time), position: position, isCopy: nullif(standing = 1, false), text: text,
    pasted: pasted, via: via, tool: tool, name: name, paths: paths, cwd: cwd, outcome: outcome, exitCode: exit_code,
    error: error, editBefore: edit_before, editAfter: edit_after, response: response, inputTokens: input_tokens,
    outputTokens: output_tokens
  })), ',') || ']' AS moments
  FROM raw.moments
  WHERE standing < 2 AND kind NOT IN ('automated', 'skill') AND session IN (FROM wanted)
    AND source IN (SELECT source FROM raw.session_facts SEMI JOIN wanted USING (session))
  GROUP BY session
)
SELECT id, agent, cwd, moments FROM lists JOIN raw.sessions ON id = session ORDER BY id
