SELECT id, session, family, project, position, text
FROM messages
WHERE regexp_matches(text, $cue)
ORDER BY time, session, position, id
