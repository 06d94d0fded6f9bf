-- For each trial, a session's first moments that hold the text which its trigger needs. The matcher decides on them.
WITH tried AS (
  SELECT unnest(from_json(json, '[{"trial": "INTEGER", "session": "VARCHAR", "watches": "VARCHAR", "needs": "VARCHAR"}]'), recursive := true)
  FROM (SELECT $tried AS json)
),
seen AS (
  SELECT session, position, tool, paths, cwd, CASE WHEN kind = 'prompt' OR tool = 'shell' THEN text END AS text,
    CASE WHEN kind = 'prompt' THEN 'prompt' WHEN tool = 'shell' THEN 'command' ELSE 'path' END AS watches
  FROM raw.timeline WHERE kind IN ('prompt', 'call') AND session IN (SELECT session FROM tried)
)
SELECT t.trial, s.session, s.position, s.tool, s.text, s.paths, s.cwd
FROM tried t JOIN seen s USING (session, watches)
WHERE contains(CASE watches WHEN 'prompt' THEN lower(s.text) WHEN 'command' THEN s.text ELSE s.paths END, t.needs)
QUALIFY row_number() OVER (PARTITION BY t.trial, s.session ORDER BY s.position) <= $mentions
ORDER BY t.trial, s.session, s.position
