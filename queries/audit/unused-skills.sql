-- Skills with no load since $cutoff. One that never loaded counts if it was on offer both before and since.
WITH offered AS (
  SELECT split_part(unnest(skills_offered), ':', -1) AS name, started, ended
  FROM sessions WHERE raw.selected(started, project, agent, $filter) AND raw.session_by_model(id, $filter)
),
idle AS (SELECT name FROM offered GROUP BY name HAVING min(started) < $cutoff::TIMESTAMPTZ AND max(ended) >= $cutoff::TIMESTAMPTZ),
loaded AS (
  SELECT split_part(skill, ':', -1) AS name, max(time) AS last
  FROM skill_loads WHERE raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter) GROUP BY name
)
SELECT name, last FROM loaded FULL JOIN idle USING (name)
WHERE last IS NULL OR last < $cutoff::TIMESTAMPTZ
ORDER BY last NULLS LAST, name
