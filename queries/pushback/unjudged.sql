-- The sessions with a prompt that has no verdict, in batches of about $batchPrompts prompts that lie together on disk.
WITH unjudged AS (
  SELECT m.session, sum(count(*)) OVER (ORDER BY min(source), m.session) // $batchPrompts AS batch
  FROM raw.moments m
  ANTI JOIN raw.verdicts v ON v.prompt = m.id AND v.session = m.session
  WHERE kind = 'prompt' AND standing = 0
  GROUP BY m.session
)
SELECT list(session) AS sessions FROM unjudged GROUP BY batch ORDER BY batch
