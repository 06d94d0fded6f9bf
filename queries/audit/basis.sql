SELECT count(*) AS prompts, count(*) FILTER (deep_read) AS "deepRead", count(*) FILTER (via = 'history') AS listed,
  quantile_disc(time, 0.500001) FILTER (via <> 'history') AS halfway
FROM audited
