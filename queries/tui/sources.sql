-- The projects and the agents that can be chosen, busiest first.
SELECT 'project' AS kind, project AS name, sum(prompts)::BIGINT AS prompts FROM sessions GROUP BY project
UNION ALL
SELECT 'agent', agent, sum(prompts)::BIGINT FROM sessions GROUP BY agent
ORDER BY prompts DESC, name
