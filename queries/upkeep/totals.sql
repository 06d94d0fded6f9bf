SELECT
  (SELECT count(*) FROM sessions) AS sessions,
  (SELECT count(*) FROM families) AS families,
  (SELECT coalesce(sum(prompts), 0) FROM sessions) AS prompts
