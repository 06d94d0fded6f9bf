-- What no backup that toldyou wrote can hold.
SELECT 'two of its files have one id' AS cause WHERE EXISTS (FROM (SELECT id FROM raw.sources GROUP BY id HAVING count(*) > 1))
UNION ALL
SELECT 'a moment belongs to no session' WHERE EXISTS (FROM raw.moments ANTI JOIN raw.session_facts USING (source, session))
UNION ALL
SELECT 'a session belongs to no file' WHERE EXISTS (FROM raw.session_facts f ANTI JOIN raw.sources s ON s.id = f.source)
UNION ALL
SELECT 'a prompt has no text' WHERE EXISTS (FROM raw.moments WHERE kind = 'prompt' AND text IS NULL)
