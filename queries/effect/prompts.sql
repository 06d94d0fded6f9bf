-- A prompt that was taken back and sent again was said once. Prompts outside the filter are read too, for what they
-- show of the person's wording, so that a prompt is judged alike whatever the filter.
SELECT id, text, pasted, raw.selected(time, project, agent, $filter) AND raw.by_model(id, $filter) AS selected,
  id IN (SELECT id FROM prompts WHERE pushback) AS pushback
FROM raw.placed WHERE kind = 'prompt' AND via IS DISTINCT FROM 'resent' ORDER BY time, id
