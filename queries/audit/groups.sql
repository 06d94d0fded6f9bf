-- One row for each week, project, agent and model, and one for all. Intervals need the counts of each family.
WITH period AS (SELECT epoch_ms(min(time)) AS start, epoch_ms(max(time)) - epoch_ms(min(time)) + 1 AS length FROM audited),
named AS (
  UNPIVOT (
    SELECT family, time, pushback, repeat, compared_pushback, compared_repeat, (epoch_ms(time) - start) * $slices // length AS slice,
      'all' AS total, date_trunc('week', time::DATE)::DATE::VARCHAR AS week, project, agent, model
    FROM audited, period
  ) ON total, week, project, agent, model INTO NAME dimension VALUE name
),
by_family AS (
  SELECT dimension, name, family, min(time) AS started,
    count(*) AS prompts,
    -- The total is compared with nothing, so each prompt has its best verdict there.
    count(*) FILTER (CASE WHEN dimension = 'total' THEN pushback ELSE compared_pushback END) AS pushback,
    count(*) FILTER (CASE WHEN dimension = 'total' THEN repeat ELSE compared_repeat END) AS repeats
  FROM named GROUP BY dimension, name, family
),
by_slice AS (
  SELECT dimension, name, slice, count(*) AS prompts, count(*) FILTER (compared_pushback) AS pushback
  FROM named GROUP BY dimension, name, slice
),
trends AS (SELECT dimension, name, to_json(list({slice: slice, prompts: prompts, pushback: pushback})) AS slices FROM by_slice GROUP BY dimension, name)
SELECT dimension, name, any_value(slices) AS slices,
  to_json(list({prompts: prompts, pushback: pushback, repeats: repeats} ORDER BY started, family)) AS families
FROM by_family JOIN trends USING (dimension, name)
GROUP BY dimension, name
ORDER BY CASE WHEN dimension <> 'week' THEN sum(prompts) END DESC, name
