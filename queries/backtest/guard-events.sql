-- What the guards would have seen, in one order of time across sessions. Copied history is included, because a fork
-- inherits its permissions, but only a moment's own sighting is `counted`.
WITH ordered AS (
  SELECT *,
    -- A queued prompt carries the time at which it was typed, not that at which it arrived.
    max(time) OVER earlier AS reached,
    last_value(CASE WHEN kind = 'message' THEN text END IGNORE NULLS) OVER earlier AS last_message,
    row_number() OVER (PARTITION BY session, paths ORDER BY position) = 1 AS first_touch
  FROM raw.timeline
  -- Claude Code's own commands, which no hook sees, open with their name instead.
  WHERE (kind IN ('prompt', 'message', 'skill', 'call')
      OR (kind = 'automated' AND via = 'harness' AND starts_with(text, '<command-message>')))
    AND ($families::VARCHAR IS NULL OR session IN (
      SELECT id FROM raw.sessions WHERE list_contains(from_json($families::VARCHAR, '["VARCHAR"]'), family)))
  WINDOW earlier AS (PARTITION BY session ORDER BY position)
)
SELECT m.id, f.file, m.line, s.agent, m.session, s.family, s.project, m.time AS "at", m.kind, m.via, m.tool, m.name,
  CASE WHEN m.kind = 'automated'
    THEN trim('/' || regexp_extract(m.text, '<command-message>/?([^<\s]*)', 1) || ' '
      || regexp_extract(m.text, '<command-args>([^<]*)', 1))
    ELSE m.text END AS text,
  m.pasted, m.paths, m.outcome, coalesce(m.cwd, s.cwd) AS cwd, s.cwd AS top,
  CASE WHEN s.mode = 'subagent' THEN s.parent END AS parent,
  CASE WHEN m.kind = 'prompt' THEN m.last_message END AS "lastMessage",
  -- The agents read a file before they overwrite it, so one that is written unread is new.
  m.tool = 'write' AND m.first_touch AS creates,
  m.standing = 0 AND raw.selected(m.time, s.project, s.agent, $filter) AND raw.by_model(m.id, $filter) AS counted
FROM ordered m
JOIN raw.sessions s ON s.id = m.session
JOIN raw.sources f ON f.id = m.source
WHERE m.kind IN ('prompt', 'automated', 'skill') OR (m.kind = 'call' AND m.tool NOT IN ('read', 'search', 'web', 'todo'))
  AND (m.tool <> 'status' OR m.text LIKE '%"command"%')
ORDER BY m.reached, m.session, m.position
