-- Every sighting of the moments to forget: those of $sessions and those before $before, with all their copies.
-- A copy can bear a later time than its original.
CREATE OR REPLACE TEMP TABLE doomed AS
WITH sightings AS (
  SELECT source, session, id, kind, standing, time < $before::TIMESTAMPTZ AS is_old,
    session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]'))) AS is_named
  FROM raw.moments
)
FROM sightings
WHERE is_old OR is_named OR id IN (SELECT id FROM sightings WHERE standing = 0 AND (is_old OR is_named));
SELECT id, kind, NOT is_old AS "byName" FROM doomed WHERE standing = 0 AND kind <> 'usage'
