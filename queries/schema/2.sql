-- The lines of a prompt that the client marked as pasted.
ALTER TABLE raw.moments ADD COLUMN pasted VARCHAR;

-- Moments whose id has changed, until the journal and the deep scan's replies have followed.
CREATE TABLE raw.renamed_moments (old VARCHAR NOT NULL, id VARCHAR NOT NULL);

-- Hashes of all that was forgotten. The journal has them too, and either copy keeps it out of later scans.
CREATE TABLE raw.forgotten (target VARCHAR NOT NULL, value VARCHAR NOT NULL);

-- The file has been rewritten at some time, so each new reading of it must be matched with the earlier ones.
ALTER TABLE raw.sources ADD COLUMN rewritten BOOLEAN;

-- What git said of a session's folder when the session was first seen. Later, another repository may lie there.
CREATE TABLE raw.session_checkouts (session VARCHAR NOT NULL, root VARCHAR NOT NULL, remote VARCHAR, clone VARCHAR);

INSERT INTO raw.session_checkouts
SELECT s.id, c.root, c.remote, NULL
FROM raw.sessions s JOIN raw.checkouts c ON c.folder = replace(s.cwd, '\', '/')
WHERE NOT EXISTS (
  FROM raw.session_facts f
  WHERE f.session = s.id AND lower(parse_filename(f.facts ->> 'remote')) <> lower(parse_filename(c.remote))
);
