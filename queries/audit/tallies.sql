-- Each conversation's prompts, divided by all that the answers compare. A prompt from a list of past prompts is judged
-- without the reply that it answers, so it is in no comparison.
WITH period AS (SELECT epoch_ms(min(time)) AS start, epoch_ms(max(time)) - epoch_ms(min(time)) + 1 AS length FROM audited),
tallies AS (
  SELECT family, agent, model, deep_read AS "deepRead", time >= $halfway::TIMESTAMPTZ AS late,
    (epoch_ms(time) - start) * $slices // length AS slice,
    epoch_ms(min(time)) AS started, count(*) AS prompts, count(*) FILTER (compared_pushback) AS pushback
  FROM audited, period WHERE via <> 'history' GROUP BY ALL
)
SELECT coalesce(to_json(list(tallies ORDER BY started, family, agent, model))::VARCHAR, '[]') AS json FROM tallies
