SELECT count(DISTINCT session) AS sessions, count(DISTINCT project) AS projects, min(time) AS first, max(time) AS last,
  count(*) FILTER (verdict = 'correction') AS corrections, count(*) FILTER (verdict = 'failure') AS failures,
  (SELECT count(*) FROM interrupts WHERE raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)) AS interrupts
FROM audited
