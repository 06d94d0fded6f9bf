-- What a check would have seen. A sub-agent's calls belong to the turn of the session that started it.
-- The filters on commands only spare work: the policy decides.
WITH RECURSIVE threads AS (
  SELECT id, id AS thread FROM raw.sessions WHERE mode <> 'subagent'
  UNION
  SELECT s.id, t.thread FROM raw.sessions s JOIN threads t ON s.parent = t.id WHERE s.mode = 'subagent'
),
seen AS (
  SELECT m.id, t.thread, m.session, m.position, m.kind, m.via, m.tool, m.outcome, m.paths,
    CASE WHEN m.outcome = 'ok' THEN m.error END AS error,
    CASE WHEN m.tool = 'shell' THEN m.text END AS command,
    coalesce(m.cwd, m.session_cwd) AS cwd, m.session_cwd, m.time
  FROM raw.placed m JOIN threads t ON t.id = m.session
  WHERE raw.selected(m.time, m.project, m.agent, $filter) AND raw.by_model(m.id, $filter) AND CASE m.kind
    WHEN 'prompt' THEN m.via NOT IN ('queued', 'rejection', 'answer', 'approval')
    WHEN 'automated' THEN m.via IN ('headless', 'scheduled') AND NOT contains(m.text, '[toldyou]')
    WHEN 'interrupt' THEN m.session = t.thread
    WHEN 'call' THEN m.outcome NOT IN ('rejected', 'blocked', 'cancelled')
      AND (m.tool IN ('write', 'edit') OR (m.tool = 'shell' AND (m.paths IS NOT NULL OR regexp_matches(m.text, $commands))))
  END
)
SELECT id, thread, kind, tool, outcome, error, paths, command, cwd, session_cwd AS "sessionCwd",
  epoch_ms(max(time) OVER (PARTITION BY session ORDER BY position))::DOUBLE AS atMs
FROM seen
ORDER BY thread, atMs, session, position
