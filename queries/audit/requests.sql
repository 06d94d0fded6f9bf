WITH members AS (
  SELECT DISTINCT id AS request, unnest(prompts) AS prompt
  FROM (SELECT unnest(from_json(json, '[{"id": "VARCHAR", "prompts": ["VARCHAR"]}]'), max_depth := 2) FROM (SELECT $requests AS json))
)
-- The row without an id counts each prompt once, however many requests it makes.
SELECT request AS id, count(DISTINCT prompt) AS prompts, count(DISTINCT family) AS families,
  min(time) AS first, max(time) AS last
FROM members JOIN audited ON audited.id = prompt
GROUP BY ROLLUP (request)
ORDER BY prompts DESC, families DESC, id
