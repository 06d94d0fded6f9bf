-- Follows select-prompts.sql. A list of past prompts has no replies to judge them by.
SELECT family, time AS "at", compared_pushback AS pushback, compared_repeat AS repeats, deep_read AS "deepRead"
FROM audited WHERE via <> 'history' ORDER BY time, id
