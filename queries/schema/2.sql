-- The lines of a prompt that the client marked as pasted.
ALTER TABLE raw.moments ADD COLUMN pasted VARCHAR;

-- Moments whose id has changed, until the journal and the deep scan's replies have followed.
CREATE TABLE raw.renamed_moments (old VARCHAR NOT NULL, id VARCHAR NOT NULL);

-- Hashes of all that was forgotten. The journal has them too, and either copy keeps it out of later scans.
CREATE TABLE raw.forgotten (target VARCHAR NOT NULL, value VARCHAR NOT NULL);

-- What a deep scan's model made of each moment, derived from the replies in deep/. A bare order is read but not sent.
CREATE TABLE raw.readings (moment VARCHAR NOT NULL, verdict VARCHAR NOT NULL, repeat BOOLEAN NOT NULL, sent BOOLEAN NOT NULL, topic VARCHAR);
