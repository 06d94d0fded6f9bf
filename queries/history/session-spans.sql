-- Each touched session, with what its sources say of it and when its own moments began and ended.
WITH spans AS (
  SELECT session,
    coalesce(min(time) FILTER (standing = 0), max(time)) AS started,
    max(time) AS ended,
    count(*) FILTER (kind = 'prompt' AND standing = 0) AS prompts,
    min(position) FILTER (kind = 'prompt' AND standing = 0) AS first_position
  FROM touched_moments GROUP BY session
),
openings AS (
  SELECT m.session, min(left(m.text, 2000)) AS opening
  FROM touched_moments m JOIN spans s ON s.session = m.session AND s.first_position = m.position
  WHERE m.kind = 'prompt' GROUP BY m.session
),
facts AS (
  SELECT session, list(facts ORDER BY gone, file, facts) AS facts, first(file ORDER BY gone, file) AS file,
    count(*) = 1 AND NOT bool_or(coalesce(rewritten, false)) AS "isOneFile"
  FROM raw.session_facts SEMI JOIN touched USING (session) JOIN raw.sources ON id = source GROUP BY session
)
SELECT session AS id, epoch_ms(started) AS "startedMs", epoch_ms(ended) AS "endedMs", prompts, opening, facts, file, "isOneFile"
FROM spans JOIN facts USING (session) LEFT JOIN openings USING (session)
