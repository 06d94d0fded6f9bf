-- The prompts that restate rules. One that was taken back and sent again was said once.
SELECT id, file, line, time AS "at", session, family, model, left(text, 300) AS text
FROM prompts
WHERE id IN (SELECT unnest(from_json($ids, '["VARCHAR"]'))) AND via IS DISTINCT FROM 'resent'
