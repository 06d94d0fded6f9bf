-- A newer reader may give a moment another id. $pairs holds sources that read the same lines before and now.
CREATE OR REPLACE TEMP TABLE renames AS
WITH pairs AS (SELECT unnest(from_json($pairs, '[{"before": "INTEGER", "now": "INTEGER"}]'), recursive := true)),
numbered AS (
  SELECT source, id, kind, line, time, standing, row_number() OVER (PARTITION BY source, line, kind ORDER BY position) AS nth
  FROM raw.moments WHERE source IN (SELECT unnest([before, now]) FROM pairs)
)
SELECT old.id AS old, new.id, old.time, old.standing
FROM pairs p
JOIN numbered old ON old.source = p.before
JOIN numbered new ON new.source = p.now AND (new.line, new.kind, new.nth) = (old.line, old.kind, old.nth)
WHERE NOT EXISTS (FROM numbered same WHERE same.source = p.now AND same.id = old.id);
INSERT INTO raw.renamed_moments SELECT old, id FROM renames WHERE standing = 0;
-- Its copies in files that are gone will never be read again.
UPDATE raw.moments m SET id = r.id FROM renames r
WHERE m.id = r.old AND m.time = r.time AND m.source IN (SELECT id FROM raw.sources WHERE gone)
