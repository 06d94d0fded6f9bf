CREATE OR REPLACE TEMP TABLE renames AS
SELECT unnest(from_json(json, '[{"source": "INTEGER", "id": "VARCHAR", "renamed": "VARCHAR"}]'), recursive := true)
FROM (SELECT $renames AS json);

UPDATE raw.moments m SET response = r.renamed FROM renames r WHERE r.source = m.source AND r.id = m.response;

UPDATE raw.moments m SET id = r.renamed, standing = 0 FROM renames r WHERE r.source = m.source AND r.id = m.id
