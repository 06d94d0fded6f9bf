-- Gemini CLI's compression writes the latest turns again under new ids, all on the line of its summary.
CREATE OR REPLACE TEMP TABLE gemini_copies AS
WITH turns AS (
  SELECT m.rowid AS row, m.*, count(*) OVER (PARTITION BY m.source, m.line) AS on_line
  FROM raw.moments m JOIN raw.sources f ON f.id = m.source
  WHERE f.agent = 'gemini' AND m.kind IN ('prompt', 'automated', 'message')
)
SELECT copy.row, copy.id, arg_max(earlier.id, earlier.position) FILTER (earlier.on_line = 1) AS on_own_line,
  arg_min(earlier.id, earlier.position) AS first
FROM turns copy JOIN turns earlier USING (source, kind, text)
WHERE copy.on_line > 1 AND earlier.line < copy.line
GROUP BY copy.row, copy.id;

DELETE FROM raw.moments WHERE rowid IN (SELECT row FROM gemini_copies);

SELECT id, coalesce(on_own_line, first) AS original FROM gemini_copies
