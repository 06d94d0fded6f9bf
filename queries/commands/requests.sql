-- Sets of prompts that begin alike, or end alike. Oldest first in each.
-- A set comes as one JSON text, which Node reads several times as fast as it converts rows.
WITH ends AS (
  SELECT r.id, s.family, r.time, r.text, unnest(['<' || r.opening, '>' || r.closing]) AS shared
  FROM raw.requests r JOIN raw.sessions s ON s.id = r.session
),
often AS (
  SELECT shared
  FROM (SELECT s.family, unnest(['<' || r.opening, '>' || r.closing]) AS shared FROM raw.requests r JOIN raw.sessions s ON s.id = r.session)
  GROUP BY shared HAVING count(*) >= $times AND count(DISTINCT family) >= $families
)
SELECT to_json(list({id: id, family: family, text: text} ORDER BY time, id))::VARCHAR AS requests
FROM ends SEMI JOIN often USING (shared)
GROUP BY shared ORDER BY shared
