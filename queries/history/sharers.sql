-- The other sessions that hold a moment of a touched one.
SELECT DISTINCT session FROM raw.moments WHERE id IN (SELECT id FROM touched_moments) AND session NOT IN (FROM touched)
