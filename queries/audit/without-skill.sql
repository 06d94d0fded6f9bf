-- Those of the prompts by the end of whose turn the session had not loaded the skill.
WITH turns AS (
  SELECT id, session, standing, lead(position) OVER (PARTITION BY session ORDER BY position) AS next_prompt
  FROM raw.timeline WHERE kind = 'prompt' AND via <> 'history'
),
first_loads AS (
  SELECT session, min(position) AS position
  FROM raw.timeline
  WHERE kind = 'skill' AND lower(split_part(name, ':', -1)) = lower(split_part($skill, ':', -1))
  GROUP BY session
)
SELECT id
FROM turns LEFT JOIN first_loads USING (session)
WHERE standing = 0 AND id IN (SELECT unnest(from_json($ids, '["VARCHAR"]'))) AND (position IS NULL OR position > next_prompt)
