-- Every failed command, with the few that succeeded after it.
WITH commands AS (
  SELECT id, family, project, agent, time, text, error, outcome,
    list(text) FILTER (outcome = 'ok')
      OVER (PARTITION BY session ORDER BY position ROWS BETWEEN 1 FOLLOWING AND 5 FOLLOWING) AS successes
  FROM raw.placed WHERE kind = 'call' AND tool = 'shell' AND text IS NOT NULL
)
SELECT id, family, project, agent, epoch_ms(time) AS time, text AS command, coalesce(error, '') AS error,
  coalesce(successes, []) AS successes
FROM commands WHERE outcome = 'failed'
ORDER BY time, id
