SELECT reason, count(*) AS messages,
  count(DISTINCT a.session) FILTER (s.mode = reason) AS sessions
FROM automated a JOIN sessions s ON s.id = a.session
WHERE raw.selected(a.time, a.project, a.agent, $filter)
GROUP BY reason
ORDER BY messages DESC, reason
