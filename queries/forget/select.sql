-- Works out what goes with $sessions, with $moments and with all before $before, and returns the moments among it.
CREATE OR REPLACE TEMP TABLE sightings AS
SELECT source, session, id, kind, via, standing, copied, position, time, time < $before::TIMESTAMPTZ AS is_old,
  session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]'))) AS is_named,
  id IN (SELECT unnest(from_json(json, '["VARCHAR"]')) FROM (SELECT $moments AS json)) AS is_listed
FROM raw.moments;

-- A fork that does not mark its copies is told from its original by time alone. If a named session paused after the
-- moments that it shares, either may be the original, so the other keeps them.
CREATE OR REPLACE TEMP TABLE spared AS
WITH shared AS (
  SELECT own.session AS owner, own.time, other.session, other.id, other.kind
  FROM sightings own JOIN sightings other USING (id)
  WHERE own.standing = 0 AND own.is_named AND NOT own.is_old AND NOT own.is_listed AND NOT other.is_named AND NOT other.copied
),
pairs AS (SELECT owner, session, max(time) AS parted FROM shared WHERE kind <> 'automated' GROUP BY ALL),
unsure AS (
  SELECT p.owner, p.session FROM pairs p JOIN sightings next ON next.session = p.owner AND next.time > p.parted
  GROUP BY p.owner, p.session, p.parted HAVING min(next.time) > p.parted + INTERVAL 30 MINUTE
)
SELECT session, id FROM shared SEMI JOIN unsure USING (owner, session);

-- A copy can bear a later time than its original.
CREATE OR REPLACE TEMP TABLE gone_moments AS
SELECT id, kind, is_named AND NOT is_old AS "byName" FROM sightings ANTI JOIN spared USING (id)
WHERE standing = 0 AND (is_old OR is_named OR is_listed);

-- An import words some replies in its own way, so they match no original. They go with their turn's prompt.
INSERT INTO gone_moments
SELECT DISTINCT reply.id, reply.kind, false
FROM (FROM sightings ANTI JOIN gone_moments USING (id) WHERE copied AND standing = 0 AND kind <> 'prompt') reply
ASOF JOIN (FROM sightings WHERE via = 'imported') prompt USING (source, session, position)
WHERE prompt.id IN (SELECT id FROM gone_moments);

CREATE OR REPLACE TEMP TABLE gone_sightings AS
SELECT source, session, id FROM sightings WHERE is_old OR is_named OR id IN (SELECT id FROM gone_moments);

CREATE OR REPLACE TEMP TABLE gone_sessions AS
SELECT session AS id FROM gone_sightings
EXCEPT SELECT session FROM sightings ANTI JOIN gone_sightings USING (source, id);

CREATE OR REPLACE TEMP TABLE gone_sources AS
SELECT source AS id FROM gone_sightings
EXCEPT SELECT source FROM sightings ANTI JOIN gone_sightings USING (source, id);

FROM gone_moments WHERE kind <> 'usage'
