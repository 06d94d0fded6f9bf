-- A skill that is read in several pieces within one turn has loaded once. `prompt` is the one that began the turn.
WITH loads AS (
  -- A plugin's skill is `plugin:name` to the skill tool, and `name` when its file is read.
  SELECT *, split_part(skill, ':', -1) AS name FROM skill_loads
),
turns AS (
  SELECT session, position, text FROM raw.timeline WHERE kind = 'prompt' AND session IN (SELECT session FROM loads)
),
firsts AS (
  SELECT l.id, l.name, l.time, l.project, l.agent, l.via = 'command' AS commanded, turn.text AS prompt
  FROM loads l ASOF LEFT JOIN turns turn ON turn.session = l.session AND turn.position <= l.position
  QUALIFY commanded OR row_number() OVER (PARTITION BY l.session, turn.position, l.name ORDER BY l.position) = 1
)
SELECT id, name, time AS "at", commanded, CASE WHEN NOT commanded THEN prompt END AS prompt
FROM firsts
WHERE raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
ORDER BY time, id
