-- Follows select.sql, and comes before the rows are deleted.
-- A fork can bring forgotten moments back under another name and time, so their ids are kept.
INSERT INTO raw.forgotten_moments SELECT id FROM gone_moments;
-- An imported copy bears its original's id only while that is stored, so it is known by its session and text.
INSERT INTO raw.forgotten_moments
SELECT DISTINCT sha256(session || text) FROM raw.moments SEMI JOIN gone_sightings USING (source, id)
WHERE copied AND kind IN ('prompt', 'message') AND session IN (SELECT session FROM sightings WHERE via = 'imported');
DELETE FROM raw.session_facts f WHERE source IN (SELECT source FROM gone_sightings) AND NOT EXISTS (
  FROM sightings m ANTI JOIN gone_sightings USING (source, id) WHERE m.source = f.source AND m.session = f.session
);
-- A file's path names its project and session. An emptied source keeps a hash of it, so that it is not read again.
INSERT INTO raw.sources
SELECT * REPLACE (
  (SELECT max(id) FROM raw.sources) + row_number() OVER (ORDER BY id) AS id,
  'sha256:' || sha256(file) AS file, false AS drift, 0 AS broken_lines
)
FROM raw.sources WHERE id IN (FROM gone_sources) AND NOT gone
