-- The sightings of the touched moments that were seen more than once, now or before.
CREATE OR REPLACE TEMP TABLE shared AS
SELECT row, source, session, id, kind, via, copied, outcome, output_tokens, standing FROM touched_moments
WHERE id IN (SELECT id FROM touched_moments GROUP BY id HAVING count(*) > 1 OR max(standing) > 0);

FROM shared LIMIT 1
