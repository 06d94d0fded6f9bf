-- Follows select.sql. A fork can bring forgotten moments back under another name and time, so their ids are kept.
INSERT INTO raw.forgotten_moments SELECT id FROM doomed WHERE standing = 0;
DELETE FROM raw.moments m USING doomed d WHERE d.source = m.source AND d.id = m.id;
DELETE FROM raw.verdicts WHERE session IN (SELECT session FROM doomed);
DELETE FROM raw.session_facts f
WHERE NOT EXISTS (FROM raw.moments m WHERE m.source = f.source AND m.session = f.session);
-- A file's path names its project and session. An emptied source keeps a hash of it, so that it is not read again.
CREATE OR REPLACE TEMP TABLE emptied AS
SELECT id FROM raw.sources
WHERE id NOT IN (SELECT source FROM raw.session_facts) AND NOT starts_with(file, 'sha256:');
DELETE FROM raw.broken_lines WHERE source IN (FROM emptied);
UPDATE raw.sources SET file = 'sha256:' || sha256(file), drift = false, broken_lines = 0 WHERE id IN (FROM emptied);
DELETE FROM raw.checkouts WHERE NOT EXISTS (
  FROM raw.session_facts WHERE lower(rtrim(replace(facts ->> 'cwd', '\', '/'), '/')) = lower(folder)
);
DELETE FROM raw.meta WHERE name = 'derived'
