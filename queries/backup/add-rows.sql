-- Adds the rows of the attached history `incoming`. Two readings of one file stay apart, and a scan's ranking of copies
-- chooses between them; the very same reading is stored once.
CREATE OR REPLACE TEMP TABLE source_ids AS
SELECT theirs.id AS source, min(ours.id) IS NULL AS is_new,
  coalesce(min(ours.id), (SELECT coalesce(max(id), 0) FROM raw.sources) + row_number() OVER (ORDER BY theirs.id)) AS becomes
FROM incoming.raw.sources theirs LEFT JOIN raw.sources ours USING (file, bytes, modified_ms, fingerprint, reader_version)
WHERE theirs.id IN (SELECT source FROM incoming.raw.session_facts)
GROUP BY theirs.id;

INSERT INTO raw.sources BY NAME
SELECT s.* REPLACE (i.becomes AS id) FROM incoming.raw.sources s JOIN source_ids i ON i.source = s.id WHERE i.is_new;

CREATE OR REPLACE TEMP VIEW added_moments AS
FROM (SELECT m.* REPLACE (i.becomes AS source, 0 AS standing) FROM incoming.raw.moments m JOIN source_ids i USING (source))
ANTI JOIN raw.moments USING (source, session, id);

INSERT INTO raw.changed_sessions SELECT DISTINCT session FROM added_moments;

INSERT INTO raw.moments BY NAME FROM added_moments;

DROP VIEW added_moments;

INSERT INTO raw.session_facts BY NAME
FROM (SELECT f.* REPLACE (i.becomes AS source) FROM incoming.raw.session_facts f JOIN source_ids i USING (source))
ANTI JOIN raw.session_facts USING (source, session);

-- Where two machines say different things of a folder or a session, the choice rests on the answers alone.
CREATE OR REPLACE TEMP TABLE all_checkouts AS
SELECT DISTINCT ON (folder) * FROM (FROM raw.checkouts UNION ALL FROM incoming.raw.checkouts) ORDER BY folder, remote, root;
DELETE FROM raw.checkouts;
INSERT INTO raw.checkouts FROM all_checkouts;

CREATE OR REPLACE TEMP TABLE all_session_checkouts AS
SELECT DISTINCT ON (session) * FROM (FROM raw.session_checkouts UNION ALL FROM incoming.raw.session_checkouts)
ORDER BY session, remote, root, clone;
INSERT INTO raw.changed_sessions SELECT session FROM (FROM all_session_checkouts EXCEPT FROM raw.session_checkouts);
DELETE FROM raw.session_checkouts;
INSERT INTO raw.session_checkouts FROM all_session_checkouts;

INSERT INTO raw.forgotten_moments FROM incoming.raw.forgotten_moments EXCEPT FROM raw.forgotten_moments;

DELETE FROM raw.meta WHERE name = 'derived' AND EXISTS (FROM raw.changed_sessions)
