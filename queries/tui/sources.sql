-- The projects, agents and models that can be chosen, busiest first.
SELECT 'project' AS kind, project AS name, sum(prompts)::BIGINT AS prompts FROM sessions GROUP BY project
UNION ALL
SELECT 'agent', agent, sum(prompts)::BIGINT FROM sessions GROUP BY agent
UNION ALL
SELECT 'model', model, count(*) FROM prompts WHERE model IS NOT NULL GROUP BY model
ORDER BY prompts DESC, name
