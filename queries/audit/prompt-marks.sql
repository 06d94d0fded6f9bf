-- A prompt from a list of past prompts has no commands beside it, and is judged without the reply that it answers.
SELECT id, family, time AS "at", compared_pushback AS pushback, compared_repeat AS repeat
FROM audited WHERE via <> 'history' ORDER BY time, id
