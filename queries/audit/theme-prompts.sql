WITH period AS (SELECT epoch_ms(min(time)) AS start, epoch_ms(max(time)) - epoch_ms(min(time)) + 1 AS length FROM audited)
SELECT id, file, line, family, time AS "at", pushback, deep_read AS "deepRead", via = 'history' AS listed,
  (epoch_ms(time) - start) * $slices // length AS slice
FROM audited, period
WHERE id IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $ids AS json))
