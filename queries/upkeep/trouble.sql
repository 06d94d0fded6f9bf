-- Two rows: broken lines, then transcripts whose format has drifted.
SELECT 1 AS row, (SELECT coalesce(sum(broken_lines), 0) FROM files WHERE NOT gone) AS count,
  arg_min(file || ':' || line, (file, line)) AS place
FROM broken_lines
UNION ALL
SELECT 2, count(*), min(file) FROM files WHERE drift AND NOT gone
ORDER BY 1
