-- The commands that name a check, in the sessions in which the person reported it.
SELECT left(text, 500) AS command, count(*) AS runs
FROM raw.timeline
WHERE tool = 'shell' AND session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]'))) AND regexp_matches(text, $named)
GROUP BY command
ORDER BY runs DESC, command
LIMIT 40
