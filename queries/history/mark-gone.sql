UPDATE raw.sources SET gone = true WHERE id IN (SELECT unnest(from_json($sources, '["INTEGER"]')))
