-- The Codex app imports other agents' sessions under new ids and times. An imported prompt or message gets the id of
-- its original, and from then on is a copy like any other. Returns the sessions on both sides of each change.
CREATE OR REPLACE TEMP TABLE import_matches AS
WITH imports AS (
  SELECT session, count(*) AS prompts, min(time) AS time FROM raw.moments WHERE via = 'imported' GROUP BY session
),
-- Few texts are imported, and numbering only those is far cheaper than numbering all.
imported_texts AS (
  SELECT text FROM raw.moments SEMI JOIN imports USING (session) WHERE copied AND kind IN ('prompt', 'message')
),
numbered AS (
  SELECT m.rowid AS row, m.source, m.session, m.id, m.kind, m.text, m.time, m.copied, f.agent,
    m.session IN (SELECT session FROM imports) AS is_import,
    row_number() OVER (PARTITION BY m.source, m.session, m.kind, m.text ORDER BY m.position) AS nth
  FROM raw.moments m SEMI JOIN imported_texts USING (text) JOIN raw.sources f ON f.id = m.source
  WHERE m.kind IN ('prompt', 'message')
),
pairs AS (
  SELECT copy.row, copy.id, copy.kind, copy.session, original.session AS other, original.id AS original_id,
    original.time, original.is_import
  FROM numbered copy JOIN numbered original USING (kind, text, nth)
  WHERE copy.is_import AND copy.copied AND original.session <> copy.session
    -- A session that was imported twice may have no original left but its first import.
    AND (original.agent <> 'codex' OR (original.is_import AND original.copied))
),
originals AS (
  SELECT p.session, p.other
  FROM pairs p JOIN imports i USING (session)
  GROUP BY p.session, p.other, p.is_import, i.prompts, i.time
  HAVING count(DISTINCT p.id) FILTER (p.kind = 'prompt') * 2 > i.prompts
    AND (min(p.time) < i.time OR (min(p.time) = i.time AND (NOT p.is_import OR p.other < p.session)))
  QUALIFY row_number() OVER (PARTITION BY p.session ORDER BY p.is_import, count(DISTINCT p.id) DESC, min(p.time), p.other) = 1
)
SELECT row, session, other, min(original_id) AS original_id
FROM pairs SEMI JOIN originals USING (session, other)
GROUP BY row, session, other, id
HAVING min(original_id) <> id;

UPDATE raw.moments m SET id = c.original_id FROM import_matches c WHERE c.row = m.rowid;

SELECT DISTINCT unnest([session, other]) AS session FROM import_matches
