-- A source that is gone keeps only what no other source holds.
DELETE FROM raw.moments WHERE standing = 2 AND source IN (SELECT id FROM raw.sources WHERE gone);
DELETE FROM raw.sources f WHERE gone AND NOT EXISTS (FROM raw.moments m WHERE m.source = f.id);
DELETE FROM raw.session_facts WHERE source NOT IN (SELECT id FROM raw.sources);
DELETE FROM raw.broken_lines WHERE source NOT IN (SELECT id FROM raw.sources WHERE NOT gone);
