-- The tables are internal, and only migrations change them. The views in views.sql are the public face.
CREATE SCHEMA raw;

CREATE TABLE raw.meta (name VARCHAR NOT NULL, value VARCHAR NOT NULL);

-- One reading of one file. A file that is deleted, moved or rewritten leaves its source behind, marked gone.
CREATE TABLE raw.sources (
  id INTEGER NOT NULL,
  file VARCHAR NOT NULL,
  agent VARCHAR,
  bytes BIGINT NOT NULL,
  modified_ms DOUBLE NOT NULL,
  fingerprint VARCHAR NOT NULL,
  reader_version INTEGER NOT NULL,
  gone BOOLEAN NOT NULL,
  drift BOOLEAN NOT NULL,
  broken_lines INTEGER NOT NULL
);

CREATE TABLE raw.broken_lines (source INTEGER NOT NULL, line INTEGER NOT NULL, reason VARCHAR NOT NULL);

-- What one source says of one session, as JSON: SessionFacts.
CREATE TABLE raw.session_facts (source INTEGER NOT NULL, session VARCHAR NOT NULL, facts VARCHAR NOT NULL);

-- Every sighting of a moment. standing: 0 the one that counts, 1 a copy in another session, 2 a twin in the same one.
CREATE TABLE raw.moments (
  source INTEGER NOT NULL,
  session VARCHAR NOT NULL,
  id VARCHAR NOT NULL,
  kind VARCHAR NOT NULL,
  line INTEGER NOT NULL,
  position BIGINT NOT NULL,
  time TIMESTAMPTZ NOT NULL,
  copied BOOLEAN NOT NULL,
  standing TINYINT NOT NULL,
  text VARCHAR,
  via VARCHAR,
  name VARCHAR,
  tool VARCHAR,
  paths VARCHAR,
  cwd VARCHAR,
  outcome VARCHAR,
  exit_code BIGINT,
  error VARCHAR,
  edit_before VARCHAR,
  edit_after VARCHAR,
  model VARCHAR,
  response VARCHAR,
  input_tokens BIGINT,
  cached_tokens BIGINT,
  output_tokens BIGINT
);

-- What git said of a folder while it existed.
CREATE TABLE raw.checkouts (folder VARCHAR NOT NULL, root VARCHAR NOT NULL, remote VARCHAR);

-- The ids of the moments of forgotten sessions, so that a fork cannot bring them back.
CREATE TABLE raw.forgotten_moments (id VARCHAR NOT NULL);

-- The rest is derived from the tables above and the journal.

CREATE TABLE raw.sessions (
  id VARCHAR NOT NULL,
  agent VARCHAR NOT NULL,
  mode VARCHAR NOT NULL,
  project VARCHAR NOT NULL,
  family VARCHAR NOT NULL,
  parent VARCHAR,
  cwd VARCHAR,
  branch VARCHAR,
  file VARCHAR NOT NULL,
  started TIMESTAMPTZ NOT NULL,
  ended TIMESTAMPTZ NOT NULL,
  prompts INTEGER NOT NULL,
  skills_offered VARCHAR[] NOT NULL
);

CREATE TABLE raw.links (session VARCHAR NOT NULL, other VARCHAR NOT NULL, reason VARCHAR NOT NULL, detail VARCHAR);

CREATE TABLE raw.verdicts (
  prompt VARCHAR NOT NULL,
  session VARCHAR NOT NULL,
  verdict VARCHAR NOT NULL,
  score DOUBLE NOT NULL,
  repeat BOOLEAN NOT NULL,
  cues VARCHAR[] NOT NULL
);

CREATE TABLE raw.relabels (prompt VARCHAR NOT NULL, verdict VARCHAR NOT NULL, repeat BOOLEAN NOT NULL);

-- Mining's results, one JSON document to a name.
CREATE TABLE raw.findings (name VARCHAR NOT NULL, body VARCHAR NOT NULL);
