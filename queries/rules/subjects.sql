-- When each session last had each of some words, in a prompt or a call. `pattern` matches them in lower case.
WITH said AS (
  SELECT session, time, unnest(regexp_extract_all(lower(concat_ws(' ', name, text, paths)), $pattern)) AS word
  FROM raw.placed
  WHERE kind IN ('prompt', 'call') AND raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter)
), latest AS (
  SELECT word, session, epoch_ms(max(time))::BIGINT AS atMs FROM said GROUP BY ALL
)
SELECT word, to_json(list([session, atMs::VARCHAR]))::VARCHAR AS sessions FROM latest GROUP BY word
