-- Every sighting of the moments to forget: those of $sessions, with their copies in other sessions, and all
-- before $before.
CREATE OR REPLACE TEMP TABLE doomed AS
WITH named AS (SELECT unnest(from_json($sessions, '["VARCHAR"]')) AS session),
owned AS (SELECT id FROM raw.moments SEMI JOIN named USING (session) WHERE standing = 0)
SELECT source, session, id, kind, standing, time >= $before::TIMESTAMPTZ AS by_name
FROM raw.moments
WHERE time < $before::TIMESTAMPTZ OR session IN (FROM named) OR id IN (FROM owned);
SELECT id, kind, by_name AS "byName" FROM doomed WHERE standing = 0 AND kind <> 'usage'
