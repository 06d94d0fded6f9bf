SELECT id, file, line, time AS "at", session, family, model, text
FROM prompts
WHERE id IN (SELECT unnest(from_json($ids, '["VARCHAR"]')))
