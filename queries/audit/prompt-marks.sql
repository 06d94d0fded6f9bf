-- A prompt from a list of past prompts has no commands to be counted against.
SELECT id, family, time AS "at", pushback, repeat FROM audited WHERE NOT ($perCommand AND via = 'history') ORDER BY time, id
