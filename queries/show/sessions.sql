SELECT id, agent, mode, project, family, parent, cwd, branch, file, started, ended, prompts
FROM sessions WHERE family = $id OR id = $id
ORDER BY started, id
