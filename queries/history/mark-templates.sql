-- The text stays whole, so that a prompt can be a person's again when the sessions like it are forgotten.
UPDATE raw.moments SET kind = 'automated', via = 'template'
WHERE kind = 'prompt' AND session IN (SELECT unnest(from_json($scripted, '["VARCHAR"]')));

UPDATE raw.moments SET kind = 'prompt', via = 'typed'
WHERE via = 'template' AND session IN (SELECT unnest(from_json($typed, '["VARCHAR"]')))
