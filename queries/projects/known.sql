-- Each project with the folders and remotes of its checkouts, the one that was seen first on top.
SELECT s.project AS name,
  to_json(list_sort(list_distinct(list(c.remote)))) AS remotes,
  to_json(list_sort(list_distinct(list(c.root)))) AS roots
FROM sessions s
LEFT JOIN raw.checkouts c ON c.folder = replace(s.cwd, '\', '/') AND s.mode <> 'subagent'
GROUP BY s.project
ORDER BY min(s.started), s.project
