SELECT id, file, line, agent, session, family, project, time AS "at", text, verdict, repeat, score, cues, relabelled,
  via, model, pasted, judge, topic
FROM prompts
WHERE raw.selected(time, project, agent, $filter)
  AND coalesce(coalesce(model, 'unknown') = ($filter::JSON ->> 'model'), true)
  AND ($text = '' OR contains(lower(replace(text, '’', '''')), lower(replace($text, '’', ''''))))
ORDER BY time, session, position
