-- The failed calls of the agents' own tools, such as an edit whose text was not found.
SELECT id FROM raw.moments
WHERE standing = 0 AND kind = 'call' AND outcome = 'failed' AND tool <> 'shell' AND NOT starts_with(name, 'mcp')
ORDER BY id
