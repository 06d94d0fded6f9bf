-- The sets of prompts that begin alike, or end alike. `state` changes whenever a set's prompts may have.
SELECT shared, sum(state)::VARCHAR AS state
FROM (
  SELECT s.family, hash(r.id, s.family, s.revision) AS state, unnest(['<' || r.opening, '>' || r.closing]) AS shared
  FROM raw.requests r JOIN raw.sessions s ON s.id = r.session
)
GROUP BY shared HAVING count(*) >= $times AND count(DISTINCT family) >= $families
ORDER BY shared
