-- The sessions to work out again, and their moments. Naming the sources lets DuckDB pass over the other rows unread.
CREATE OR REPLACE TEMP TABLE touched AS
SELECT unnest(from_json(json, '["VARCHAR"]')) AS session FROM (SELECT $sessions AS json);

CREATE OR REPLACE TEMP VIEW touched_moments AS
SELECT rowid AS row, * FROM raw.moments
WHERE source IN (SELECT source FROM raw.session_facts SEMI JOIN touched USING (session)) AND session IN (FROM touched)
