-- Sets of prompts that begin alike, or end alike, once numbers, paths and links are set aside. Oldest first in each.
WITH typed AS (
  SELECT id, family, agent, time, trim(text) AS text
  FROM raw.placed
  WHERE kind = 'prompt' AND via IN ('typed', 'queued') AND length(text) <= $longest
),
ends AS (
  SELECT *, unnest([
    '<' || left(regexp_replace(lower(left(text, 200)), '[[:graph:]]*[0-9/][[:graph:]]*', '', 'g'), $chars),
    '>' || right(regexp_replace(lower(right(text, 200)), '[[:graph:]]*[0-9/][[:graph:]]*', '', 'g'), $chars)
  ]) AS shared
  FROM typed
)
SELECT shared, id, family, agent, text
FROM ends
WINDOW alike AS (PARTITION BY shared)
QUALIFY count(*) OVER alike >= $times AND count(DISTINCT family) OVER alike >= $families
ORDER BY shared, time, id
