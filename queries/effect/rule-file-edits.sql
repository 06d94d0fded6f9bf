-- The agents' edits of files that can hold rules, oldest first. A patch names its files relative to the folder.
WITH edits AS (
  SELECT unnest(paths) AS path, cwd, family, time FROM tool_calls
  WHERE tool IN ('write', 'edit') AND outcome IN ('ok', 'unknown')
)
SELECT path, cwd, family, epoch_ms(time)::DOUBLE AS "at"
FROM edits
WHERE regexp_matches(path, '\.(md|mdc|cursorrules)$')
ORDER BY time, family
