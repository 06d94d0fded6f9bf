-- Each of $pairs is a reading that holds only what changed in its file. It takes over the rest from the one before.
CREATE OR REPLACE TEMP TABLE continued AS
SELECT unnest(from_json($pairs, '[{"before": "INTEGER", "now": "INTEGER"}]'), recursive := true);
-- What a fork has copied stays with its original.
DELETE FROM raw.moments new USING continued c, raw.moments old
WHERE new.source = c.now AND old.source = c.before AND old.id = new.id AND old.session <> new.session;
UPDATE raw.moments old SET source = c.now FROM continued c
WHERE old.source = c.before AND NOT EXISTS (FROM raw.moments new WHERE new.source = c.now AND new.id = old.id);
UPDATE raw.session_facts old SET source = c.now FROM continued c
WHERE old.source = c.before AND NOT EXISTS (FROM raw.session_facts new WHERE new.source = c.now AND new.session = old.session)
