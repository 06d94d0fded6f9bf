-- Every typed prompt, with the skills that the agent loaded by itself before the next one.
WITH typed AS (SELECT id, session, family, position, text FROM raw.placed WHERE kind = 'prompt' AND via <> 'history'),
loaded AS (
  SELECT p.id, list(DISTINCT l.skill) AS skills
  FROM skill_loads l ASOF JOIN typed p ON l.session = p.session AND l.position > p.position
  WHERE l.via <> 'command'
  GROUP BY p.id
)
SELECT p.family, left(p.text, $chars) AS text, coalesce(l.skills, []) AS skills
FROM typed p LEFT JOIN loaded l USING (id)
WHERE NOT starts_with(p.text, '/')
ORDER BY p.id
