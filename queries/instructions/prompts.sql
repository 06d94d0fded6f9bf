SELECT id, session, family, project, position, (epoch(time) // 86400)::INTEGER AS day, text, verdict
FROM prompts
ORDER BY time, session, position, id
