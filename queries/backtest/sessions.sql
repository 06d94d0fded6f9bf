-- Every session with replies to show that overlaps the period: it is placed at its first moment from `since` on.
-- A checkout that no scan ever saw is known by its project's key, which is what a lesson's scope holds.
SELECT s.id, s.agent, s.mode, s.project, s.family, s.cwd, s.file AS transcript, s.started, c.root,
  coalesce(c.remote, s.project_key) AS remote
FROM sessions s
LEFT JOIN raw.checkouts c ON c.folder = replace(s.cwd, '\', '/')
WHERE raw.selected(least(s.ended, greatest(s.started, $since::TIMESTAMPTZ)), s.project, s.agent, $filter)
  AND raw.session_by_model(s.id, $filter)
  AND s.id NOT IN (FROM raw.prompts_only)
ORDER BY s.started, s.id
