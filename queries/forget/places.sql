-- Where each project's sessions ran. A sub-agent may work anywhere, so its folder says nothing.
SELECT DISTINCT s.project, s.cwd, s.branch, f.facts ->> 'folderSlug' AS slug
FROM raw.sessions s JOIN raw.session_facts f ON f.session = s.id
WHERE s.mode <> 'subagent'
ORDER BY ALL
