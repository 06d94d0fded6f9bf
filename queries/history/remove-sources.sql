DELETE FROM raw.moments WHERE source IN (SELECT unnest(from_json($sources, '["INTEGER"]')));
DELETE FROM raw.session_facts WHERE source IN (SELECT unnest(from_json($sources, '["INTEGER"]')));
DELETE FROM raw.broken_lines WHERE source IN (SELECT unnest(from_json($sources, '["INTEGER"]')));
DELETE FROM raw.sources WHERE id IN (SELECT unnest(from_json($sources, '["INTEGER"]')));
