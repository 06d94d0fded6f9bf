-- The sessions in which the person typed something, the last to end first.
SELECT id AS session, family, project, revision, epoch_ms(ended) AS time FROM raw.sessions WHERE prompts > 0 ORDER BY ended DESC, id
