WITH written AS (
  SELECT reason, count(*) AS messages FROM automated WHERE raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter) GROUP BY reason
),
driven AS (
  SELECT mode AS reason, count(*) AS sessions
  FROM sessions WHERE mode <> 'interactive' AND raw.selected(started, project, agent, $filter) AND raw.session_by_model(id, $filter) GROUP BY mode
)
SELECT reason, coalesce(messages, 0) AS messages, coalesce(sessions, 0) AS sessions
FROM written FULL JOIN driven USING (reason)
ORDER BY messages DESC, reason
