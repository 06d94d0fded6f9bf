SELECT id, file, line, time AS "at", text, verdict, repeat, score, cues, relabelled, judge, topic
FROM prompts WHERE $id IN (id, session)
ORDER BY position
