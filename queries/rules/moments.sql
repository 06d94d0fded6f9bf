-- The moments at which rules were broken. A prompt's model is the one that it speaks to.
WITH wanted AS (SELECT unnest(from_json($ids, '["VARCHAR"]')) AS id)
SELECT m.id, m.file, m.line, m.time AS "at", m.session, m.family, m.agent,
  coalesce(m.model, (
    SELECT arg_max(u.model, u.position) FROM raw.timeline u
    WHERE m.kind = 'prompt' AND u.kind = 'usage' AND u.session = m.session AND u.position < m.position
      AND u.via IS DISTINCT FROM 'aside')) AS model,
  left(m.text, 300) AS text
FROM raw.placed m
WHERE m.id IN (FROM wanted) AND m.via IS DISTINCT FROM 'resent'
ORDER BY m.time, m.id
