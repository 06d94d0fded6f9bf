-- Most Cursor rows have no time and get their file's, which moves with every write. The first one stored is nearest.
UPDATE raw.moments m SET time = first.time, position = first.position
FROM (
  SELECT session, id, min(time) AS time, min(position) AS position FROM raw.moments
  WHERE session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]'))) GROUP BY ALL HAVING count(*) > 1
) first
WHERE m.session = first.session AND m.id = first.id AND m.position <> first.position
