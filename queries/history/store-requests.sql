-- The touched sessions' prompts that could be saved as a command. `opening` and `closing` are how one begins and
-- ends, once numbers, paths and links are set aside.
INSERT INTO raw.requests
SELECT session, id, time, text,
  left(regexp_replace(lower(left(text, 200)), '[[:graph:]]*[0-9/][[:graph:]]*', '', 'g'), 12),
  right(regexp_replace(lower(right(text, 200)), '[[:graph:]]*[0-9/][[:graph:]]*', '', 'g'), 12)
FROM (
  SELECT session, id, time, trim(text) AS text FROM touched_moments
  WHERE standing = 0 AND kind = 'prompt' AND via IN ('typed', 'queued') AND length(text) <= 8000
)
