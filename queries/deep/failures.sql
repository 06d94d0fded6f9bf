SELECT id, family, project, agent, epoch_ms(time) AS time, text AS command
FROM raw.placed WHERE kind = 'call' AND tool = 'shell' AND text IS NOT NULL AND outcome = 'failed'
ORDER BY time, id
