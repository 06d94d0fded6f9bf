SELECT id, text FROM raw.tags ORDER BY time, position, id
