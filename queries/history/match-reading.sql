-- Applies $changes to the moments of $source.
CREATE OR REPLACE TEMP TABLE changes AS
SELECT unnest(from_json(json, '[{"old": "VARCHAR", "id": "VARCHAR", "session": "VARCHAR"}]'), recursive := true)
FROM (SELECT $changes AS json);
UPDATE raw.moments m SET id = c.id, session = c.session FROM changes c WHERE m.source = $source AND m.id = c.old;
-- A prompt never changes after it was sent, so other text under its id is damage. A newer reader may differ, though.
UPDATE raw.moments m SET text = old.text, pasted = old.pasted
FROM (
  SELECT DISTINCT ON (o.id) o.id, o.text, o.pasted
  FROM raw.moments o JOIN raw.sources f ON f.id = o.source
  WHERE o.kind = 'prompt' AND o.source IN (SELECT unnest(from_json($earlier, '["INTEGER"]')))
    AND f.reader_version = (SELECT reader_version FROM raw.sources WHERE id = $source)
  ORDER BY o.id, o.source
) old
WHERE m.source = $source AND m.kind = 'prompt' AND m.id = old.id AND m.text <> old.text
