-- Prompts that a program wrote, or that held a client's wrapper.
UPDATE raw.moments m SET kind = c.kind, text = c.text, via = c.via, pasted = c.pasted
FROM (
  SELECT unnest(from_json(json,
    '[{"row": "BIGINT", "kind": "VARCHAR", "text": "VARCHAR", "via": "VARCHAR", "pasted": "VARCHAR"}]'), recursive := true)
  FROM (SELECT $prompts AS json)
) c
WHERE c.row = m.rowid;

UPDATE raw.session_facts SET facts = json_merge_patch(facts, '{"mode":"scheduled"}')
WHERE (facts ->> 'mode') = 'interactive' AND session IN (
  SELECT session FROM raw.moments GROUP BY session HAVING bool_or(via = 'scheduled') AND NOT bool_or(kind = 'prompt')
);

-- Turns that the Codex app imported from another agent.
UPDATE raw.moments m SET copied = true, via = CASE WHEN m.kind = 'prompt' THEN 'imported' ELSE m.via END
FROM (SELECT unnest(from_json($imports, '[{"source": "INTEGER", "end": "INTEGER"}]'), recursive := true)) i
WHERE i.source = m.source AND (i."end" IS NULL OR m.line < i."end");

-- After a rewind Codex goes on in a second file, whose name has a second id.
UPDATE raw.moments SET via = 'resent'
WHERE via = 'typed' AND rowid IN (
  SELECT arg_min(m.rowid, m.position) FROM raw.moments m JOIN raw.session_facts s USING (source)
  WHERE m.kind = 'prompt' AND (s.facts ->> 'agent') = 'codex' AND json_array_length(s.facts, 'aliases') > 0
  GROUP BY m.source
);

UPDATE raw.session_facts s SET facts = json_merge_patch(s.facts, json_object('cwd', r.cwd))
FROM (SELECT unnest(from_json($roots, '[{"source": "INTEGER", "cwd": "VARCHAR"}]'), recursive := true)) r
WHERE r.source = s.source AND r.cwd IS NOT NULL;

UPDATE raw.moments SET error = trim(regexp_replace(error, $wrapper, '', 'g'), ' ' || chr(10))
WHERE contains(error, 'untrusted_context') AND source IN (SELECT id FROM raw.sources WHERE agent = 'gemini');

-- These were never read, and stored as 0.
UPDATE raw.moments SET input_tokens = NULL, cached_tokens = NULL
WHERE kind = 'usage' AND source IN (SELECT id FROM raw.sources WHERE agent = 'copilot')
