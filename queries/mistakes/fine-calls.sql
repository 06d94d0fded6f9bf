-- For each trial, how many successful commands hold its first three texts, and the latest of them.
-- $words finds any trial's word. Joining on it keeps the work linear; trying every trial on every command would not.
WITH trials AS (
  SELECT trial, word, project, agent,
    coalesce(texts[1], '') AS first, coalesce(texts[2], '') AS second, coalesce(texts[3], '') AS third
  FROM (SELECT unnest(from_json($trials, '[{"trial": "INTEGER", "word": "VARCHAR", "texts": ["VARCHAR"], "project": "VARCHAR", "agent": "VARCHAR"}]'), max_depth := 2))
),
fine AS (
  SELECT id, project, agent, time, text, unnest(list_distinct(regexp_extract_all(text, $words))) AS word
  FROM raw.placed WHERE kind = 'call' AND tool = 'shell' AND outcome = 'ok'
)
SELECT t.trial, count(*) AS calls, to_json(max_by(f.text, (f.time, f.id), $sample))::VARCHAR AS latest
FROM fine f JOIN trials t ON f.word = t.word
WHERE f.project = coalesce(t.project, f.project) AND f.agent = coalesce(t.agent, f.agent)
  AND contains(f.text, t.first) AND contains(f.text, t.second) AND contains(f.text, t.third)
GROUP BY t.trial
ORDER BY t.trial
