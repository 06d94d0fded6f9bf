-- How the files in $files were read.
SELECT file, agent, drift, broken_lines AS "brokenLines",
  (SELECT min(line) FROM raw.broken_lines b WHERE b.source = f.id) AS "firstBrokenLine"
FROM raw.sources f
WHERE NOT gone AND file IN (SELECT unnest(from_json($files, '["VARCHAR"]')))
ORDER BY file
