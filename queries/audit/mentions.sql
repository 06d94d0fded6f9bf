SELECT id, text, pasted, pushback FROM audited WHERE regexp_matches(text, $anyWord, 'i') ORDER BY time, id
