-- The sessions of the sources from $first on, and of those that they replace or that are gone.
INSERT INTO raw.changed_sessions
SELECT DISTINCT session FROM raw.session_facts
WHERE source >= $first OR source IN (SELECT unnest(from_json($earlier, '["INTEGER"]')))
