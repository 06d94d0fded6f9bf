-- One row for each family on each side of $since. A recurrence proves an opportunity, whatever the patterns say.
WITH marked AS (
  SELECT family, time, kind,
    id IN (SELECT unnest(from_json($recurrences, '["VARCHAR"]'))) AS recurs,
    id IN (SELECT unnest(from_json($opportunities, '["VARCHAR"]')))
      OR (kind = 'prompt' AND $everyPrompt)
      OR list_contains(from_json($anyUseOf, '["VARCHAR"]'), lower(tool)) AS could
  FROM raw.placed
  WHERE kind IN ('prompt', 'call')
    AND session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
    AND raw.selected(time, project, agent, $filter)
)
SELECT time >= $since::TIMESTAMPTZ AS isAfter,
  count(*) FILTER (recurs) AS recurrences,
  greatest(count(*) FILTER (could), count(*) FILTER (recurs)) AS opportunities,
  count(*) FILTER (could AND NOT recurs) > 0 OR count(*) FILTER (could AND kind = 'call') > 0 AS foreseen
FROM marked
WHERE recurs OR could
GROUP BY family, isAfter
ORDER BY coalesce(max(time) FILTER (recurs), max(time)), family
