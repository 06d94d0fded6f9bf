-- Chooses, of all sightings of a moment, the one that counts. The choice depends only on what is stored, never on
-- the order of loading. A fork that does not mark its copies usually goes its own way later than its original does.
CREATE OR REPLACE TEMP TABLE standings AS
WITH copied AS (SELECT id FROM shared GROUP BY id HAVING min(session) <> max(session)),
endings AS (
  SELECT session, max(position) AS ending,
    min(position) FILTER (kind IN ('prompt', 'message', 'call') AND id NOT IN (FROM copied)) AS parting
  FROM touched_moments SEMI JOIN shared USING (session) GROUP BY session
),
ranked AS (
  SELECT m.row, m.session, m.id, m.kind, m.standing AS before,
    dense_rank() OVER (PARTITION BY m.id ORDER BY m.kind = 'automated', m.copied, coalesce(e.parting, e.ending), e.ending, m.session) AS session_rank,
    row_number() OVER (
      PARTITION BY m.id, m.session
      -- Cursor can also list a sub-agent's file as a session of its own, where its task looks typed.
      ORDER BY m.via IS DISTINCT FROM 'subagent', m.kind = 'automated', m.copied, m.outcome = 'unknown', m.output_tokens DESC,
        f.gone, f.file, f.bytes DESC
    ) AS twin_rank
  FROM shared m JOIN endings e USING (session) JOIN raw.sources f ON f.id = m.source
)
SELECT *, CASE WHEN twin_rank > 1 THEN 2 WHEN session_rank > 1 THEN 1 ELSE 0 END AS standing FROM ranked;

UPDATE raw.moments m SET standing = s.standing FROM standings s WHERE s.row = m.rowid AND s.standing <> s.before;

-- A client may open unrelated sessions with one and the same message, so machine text does not count.
INSERT INTO raw.copies
SELECT copy.session, original.session, count(*) FILTER (copy.kind NOT IN ('usage', 'automated'))
FROM standings copy JOIN standings original USING (id)
WHERE copy.standing = 1 AND original.standing = 0
GROUP BY ALL
