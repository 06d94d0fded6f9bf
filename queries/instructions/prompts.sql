-- Every prompt, oldest first. One that was sent again after a rewind only replaces another, and is left out.
-- It does not read the `prompts` view, which also works out each prompt's model and takes twice as long.
WITH begun AS (
  SELECT session, min(position) AS position FROM raw.timeline WHERE kind IN ('message', 'call') GROUP BY session
)
SELECT p.id, p.session, p.family, p.project, p.position, p.text, p.pasted,
  coalesce(l.verdict, v.verdict, 'none') AS verdict,
  epoch_ms(p.time) / 86400000 AS day,
  coalesce(b.position > p.position, true) AS "opensSession"
FROM (SELECT id, session, family, project, position, time, text, pasted FROM raw.placed WHERE kind = 'prompt' AND via IS DISTINCT FROM 'resent') p
LEFT JOIN begun b ON b.session = p.session
LEFT JOIN raw.verdicts v ON v.prompt = p.id AND v.session = p.session
LEFT JOIN raw.relabels l ON l.prompt = p.id
ORDER BY p.time, p.session, p.position, p.id
