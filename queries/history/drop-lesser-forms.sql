-- One chat can be in several forms, each with ids of its own. From the fullest: a database, the agent's transcript
-- file, SpecStory's Markdown, a list of prompts. A lesser form keeps only the turns that no fuller one has.
-- Returns the sessions that changed, and whether a part of the lesser form is left.
CREATE OR REPLACE TEMP TABLE forms AS
SELECT source, session, agent, gone, to_timestamp(modified_ms / 1000) AS modified, contains(facts, '"unnamed":true') AS unnamed,
  CASE regexp_extract(facts, '"form":"(\w+)"', 1) WHEN 'database' THEN 0 WHEN 'markdown' THEN 2 WHEN 'history' THEN 3 ELSE 1 END AS rank
FROM raw.session_facts JOIN raw.sources ON id = source;
DELETE FROM forms WHERE agent NOT IN (SELECT agent FROM forms GROUP BY agent HAVING min(rank) < max(rank));

CREATE OR REPLACE TEMP TABLE openers AS
SELECT f.*, m.id, m.kind, m.time, m.position, hash(left(regexp_replace(left(m.text, 200), '\s', '', 'g'), 80)) AS words,
  m.position = min(m.position) FILTER (m.kind = 'prompt') OVER (PARTITION BY source, session) AS is_first
FROM raw.moments m JOIN forms f USING (source, session) WHERE m.kind IN ('prompt', 'automated');

CREATE OR REPLACE TEMP TABLE covered AS
WITH spans AS (
  SELECT source, session, agent, rank, gone, modified, min(time) AS started, max(time) AS ended
  FROM raw.moments JOIN forms USING (source, session) GROUP BY ALL
),
same_chats AS (
  SELECT l.source, l.session, f.source AS fuller, f.session AS other
  FROM forms l JOIN forms f USING (agent, session) WHERE f.rank < l.rank
  UNION
  -- Under another id, a chat is known by its first prompt. Markdown that names no session may give local times.
  SELECT l.source, l.session, f.source, f.session
  FROM (FROM openers WHERE is_first AND rank < 3) l JOIN (FROM openers WHERE is_first) f USING (agent, words)
  WHERE f.rank < l.rank AND abs(epoch(l.time) - epoch(f.time)) <= CASE WHEN l.unnamed THEN 14 * 3600 ELSE 60 END
    AND NOT EXISTS (FROM forms own WHERE own.session = l.session AND own.rank < l.rank)
    AND NOT EXISTS (FROM forms own WHERE own.session = f.session AND own.rank = l.rank)
  QUALIFY row_number() OVER (PARTITION BY l.source, l.session ORDER BY abs(epoch(l.time) - epoch(f.time)), f.session) = 1
),
within_chats AS (
  SELECT l.source, l.session, l.id, c.other, twin.id AS twin
  FROM openers l JOIN same_chats c USING (source, session)
  JOIN spans s ON s.source = c.fuller AND s.session = c.other
  LEFT JOIN openers twin ON twin.source = c.fuller AND twin.session = c.other AND twin.words = l.words
  WHERE l.kind = 'automated' OR l.time BETWEEN s.started - INTERVAL 1 MINUTE AND s.ended + INTERVAL 1 MINUTE
    -- A listed prompt that comes after its transcript's end was never sent, unless the transcript went before it was read again.
    OR CASE WHEN l.rank = 3 AND l.time > s.ended THEN NOT s.gone OR l.time <= s.modified ELSE twin.id IS NOT NULL END
  QUALIFY row_number() OVER (PARTITION BY l.source, l.id ORDER BY abs(epoch(l.time) - epoch(twin.time))) = 1
),
-- A list may name no session, or the one that was resumed. A prompt that was queued reaches the transcript later.
listed AS (
  SELECT l.source, l.session, l.id, f.session AS other, f.id AS twin
  FROM (FROM openers ANTI JOIN within_chats USING (source, id) WHERE rank = 3) l
  ASOF JOIN (FROM openers WHERE rank < 3) f ON l.agent = f.agent AND l.words = f.words AND l.time - INTERVAL 2 SECOND <= f.time
  WHERE epoch(f.time) - epoch(l.time) <= CASE WHEN l.unnamed THEN 600 ELSE 2 END
  UNION ALL
  -- A paste can be lost from the list, and then only the time agrees.
  SELECT l.source, l.session, l.id, f.session, f.id
  FROM (FROM openers WHERE rank = 3 AND unnamed) l
  ASOF JOIN (FROM openers WHERE rank < 3) f ON l.agent = f.agent AND l.time - INTERVAL 1 SECOND <= f.time
  WHERE epoch(f.time) - epoch(l.time) <= 1
)
FROM within_chats UNION FROM listed;

-- Relabels and lessons follow a prompt that was known before its transcript was.
INSERT INTO raw.renamed_moments
SELECT id, min(twin) FROM covered WHERE twin IS NOT NULL AND id IN (SELECT prompt FROM raw.verdicts UNION SELECT prompt FROM raw.relabels) GROUP BY id;

-- A turn goes whole. What comes before the first prompt goes with any.
CREATE OR REPLACE TEMP TABLE dropped AS
SELECT m.row, m.id, c.other, c.other <> m.session AS is_renamed
FROM (SELECT rowid AS row, source, session, id, position FROM raw.moments SEMI JOIN covered USING (source, session)) m
ASOF LEFT JOIN (FROM openers WHERE kind = 'prompt' OR rank = 3) o USING (source, session, position)
LEFT JOIN covered c ON c.source = m.source AND c.id = o.id
WHERE o.id IS NULL OR c.id IS NOT NULL;
-- Forgetting the fuller session must keep these out too, though they come under another session's id.
-- A hash of that session follows the id, since they are not forgotten while it is stored.
INSERT INTO raw.forgotten_moments SELECT id || ' ' || sha256(other) FROM dropped WHERE is_renamed EXCEPT FROM raw.forgotten_moments;
DELETE FROM raw.moments WHERE rowid IN (SELECT row FROM dropped);
DELETE FROM raw.session_facts f
WHERE EXISTS (FROM covered c WHERE c.source = f.source AND c.session = f.session)
  AND NOT EXISTS (FROM raw.moments m WHERE m.source = f.source AND m.session = f.session);

SELECT DISTINCT session, EXISTS (FROM raw.session_facts f WHERE f.source = c.source AND f.session = c.session) AS "isCut"
FROM covered c
