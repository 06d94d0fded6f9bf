-- What an id, or the start of one, can stand for. A whole id comes first: a sub-agent's starts with its parent's.
FROM (
  SELECT 'session' AS type, id FROM sessions WHERE starts_with(id, $id)
    AND NOT coalesce(starts_with(parent, $id) AND starts_with(id, parent || '/'), false)
  UNION ALL SELECT 'family', id FROM families WHERE starts_with(id, $id)
  UNION ALL SELECT 'moment', id FROM raw.moments WHERE standing = 0 AND kind <> 'usage' AND starts_with(id, $id)
)
ORDER BY id <> $id, id
LIMIT 2
