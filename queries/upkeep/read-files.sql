-- How the files in $files were read.
SELECT file, agent, drift, broken_lines AS "brokenLines",
  first_broken.line AS "firstLine", first_broken.reason
FROM raw.sources f
LEFT JOIN (SELECT source, min(line) AS line, arg_min(reason, line) AS reason FROM raw.broken_lines GROUP BY source) first_broken
  ON first_broken.source = f.id
WHERE NOT gone AND file IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $files AS json))
ORDER BY file
