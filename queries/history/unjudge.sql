-- A verdict depends on the conversation around its prompt, so a session that changed is judged again.
DELETE FROM raw.verdicts WHERE session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
