-- The sources before $first that each newer one must be matched with: those of its file, and for agents whose rows
-- have no ids, those of its sessions under a name that is gone. A file that has only ever grown needs none.
WITH related AS (
  SELECT new.id AS source, old.id AS earlier FROM raw.sources new JOIN raw.sources old USING (file)
  WHERE new.id >= $first AND old.id < $first
  UNION
  SELECT new.source, old.source
  FROM raw.session_facts new JOIN raw.session_facts old USING (session) JOIN raw.sources f ON f.id = old.source
  WHERE new.source >= $first AND old.source < $first AND f.gone AND f.agent IN (SELECT unnest(from_json($agents, '["VARCHAR"]')))
    AND (new.facts ->> 'form') IS NOT DISTINCT FROM (old.facts ->> 'form')
)
SELECT source, new.agent, list(earlier ORDER BY earlier) AS earlier
FROM related JOIN raw.sources old ON old.id = earlier JOIN raw.sources new ON new.id = source
WHERE old.agent = new.agent
GROUP BY ALL HAVING bool_or(old.gone OR old.rewritten)
ORDER BY source
