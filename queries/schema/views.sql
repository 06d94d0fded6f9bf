-- The public views, described in docs/sql.md. A column may be added, but never removed or renamed.

-- A session as its agent saw it, with the history that it copied from another.
CREATE OR REPLACE VIEW raw.timeline AS SELECT * FROM raw.moments WHERE standing < 2;

-- Each moment once.
CREATE OR REPLACE VIEW raw.placed AS
SELECT m.*, f.file, s.agent, s.family, s.project, s.mode, s.cwd AS session_cwd
FROM raw.moments m
JOIN raw.sessions s ON s.id = m.session
JOIN raw.sources f ON f.id = m.source
WHERE m.standing = 0;

-- Sessions of which only a list of prompts is left. They cannot show what the agent did.
CREATE OR REPLACE VIEW raw.prompts_only AS
SELECT session FROM raw.session_facts GROUP BY session HAVING bool_and(contains(facts, '"form":"history"'));

-- The common filters. `filter` is a JSON object: since, until, project, agent.
CREATE OR REPLACE MACRO raw.selected(row_time, row_project, row_agent, filter) AS
  row_time >= coalesce((filter::JSON ->> 'since')::TIMESTAMPTZ, '-infinity')
  AND row_time < coalesce((filter::JSON ->> 'until')::TIMESTAMPTZ, 'infinity')
  AND row_project = coalesce(filter::JSON ->> 'project', row_project)
  AND row_agent = coalesce(filter::JSON ->> 'agent', row_agent);

-- The moments of the filter's model: those that it produced, and the others while it was the last to have replied.
CREATE OR REPLACE MACRO raw.moments_of_model(filter) AS TABLE
SELECT id, session
FROM (SELECT *, CASE WHEN kind = 'usage' AND via IS DISTINCT FROM 'aside' THEN model END AS replied
  FROM raw.timeline WHERE (filter::JSON ->> 'model') IS NOT NULL)
QUALIFY standing = 0 AND (filter::JSON ->> 'model') = coalesce(model,
  last_value(replied IGNORE NULLS) OVER (PARTITION BY session ORDER BY position),
  arg_min(replied, position) OVER (PARTITION BY session), 'unknown');

-- The filter's model. It goes with raw.selected, for a moment's id or for a session's.
CREATE OR REPLACE MACRO raw.by_model(row_id, filter) AS
  (filter::JSON ->> 'model') IS NULL OR row_id IN (SELECT own.id FROM raw.moments_of_model(filter) own);

CREATE OR REPLACE MACRO raw.session_by_model(row_session, filter) AS
  (filter::JSON ->> 'model') IS NULL OR row_session IN (SELECT own.session FROM raw.moments_of_model(filter) own);

CREATE OR REPLACE VIEW sessions AS
SELECT id, agent, mode, project, family, parent, cwd, branch, file, started, ended, prompts, skills_offered, project_key
FROM raw.sessions;

CREATE OR REPLACE VIEW families AS
SELECT family AS id, arg_min(project, (started, id)) AS project, count(*) AS sessions, sum(prompts)::BIGINT AS prompts,
  min(started) AS started, max(ended) AS ended
FROM raw.sessions
GROUP BY family;

CREATE OR REPLACE VIEW family_links AS
SELECT s.family, l.session, l.other, l.reason, l.detail FROM raw.links l JOIN raw.sessions s ON s.id = l.session;

CREATE OR REPLACE VIEW moments AS
SELECT id, file, line, agent, session, family, project, time, position, kind, text FROM raw.placed WHERE kind <> 'usage';

CREATE OR REPLACE VIEW prompts AS
WITH modelled AS (
  -- The model that a prompt speaks to: the last to reply before it, or else the first after it.
  SELECT id, session, kind, coalesce(
    last_value(model IGNORE NULLS) OVER (PARTITION BY session ORDER BY position),
    arg_min(model, position) OVER (PARTITION BY session)) AS model
  FROM raw.timeline WHERE kind IN ('prompt', 'usage') AND via IS DISTINCT FROM 'aside'
)
SELECT p.id, p.file, p.line, p.agent, p.session, p.family, p.project, p.time, p.position, p.text, p.via, m.model,
  coalesce(r.verdict, d.verdict, v.verdict, 'none') AS verdict,
  coalesce(r.verdict, d.verdict, v.verdict, 'none') <> 'none' AS pushback,
  -- A prompt that was taken back and sent again was said once.
  coalesce(r.repeat, coalesce(d.repeat, v.repeat) AND p.via <> 'resent', false) AS repeat,
  v.score, v.cues, r.prompt IS NOT NULL AS relabelled, p.pasted,
  CASE WHEN r.prompt IS NOT NULL THEN 'person' WHEN d.sent THEN 'model' ELSE 'offline' END AS judge, d.topic,
  -- A comparison needs one judge on both sides, so it uses these unless a deep scan has read all that it compares.
  d.moment IS NOT NULL AS deep_read,
  coalesce(r.verdict, v.verdict, 'none') AS offline_verdict,
  coalesce(r.repeat, v.repeat AND p.via <> 'resent', false) AS offline_repeat
FROM raw.placed p
LEFT JOIN modelled m ON m.kind = 'prompt' AND m.id = p.id AND m.session = p.session
LEFT JOIN raw.verdicts v ON v.prompt = p.id AND v.session = p.session
LEFT JOIN raw.readings d ON d.moment = p.id
LEFT JOIN raw.relabels r ON r.prompt = p.id
WHERE p.kind = 'prompt';

CREATE OR REPLACE VIEW automated AS
SELECT id, file, line, agent, session, family, project, time, position, via AS reason, text
FROM raw.placed WHERE kind = 'automated';

CREATE OR REPLACE VIEW messages AS
SELECT id, file, line, agent, session, family, project, time, position, mode, text, model, response
FROM raw.placed WHERE kind = 'message';

CREATE OR REPLACE VIEW tool_calls AS
SELECT id, file, line, agent, session, family, project, time, position, mode, tool, name,
  CASE WHEN tool = 'shell' THEN text END AS command,
  CASE WHEN tool <> 'shell' THEN text END AS arguments,
  coalesce(string_split(paths, chr(10)), []) AS paths,
  coalesce(cwd, session_cwd) AS cwd,
  outcome, exit_code, CASE WHEN outcome <> 'ok' THEN error END AS error, edit_before, edit_after, model, response,
  CASE WHEN outcome = 'ok' THEN nullif(error, '') END AS hidden_error
FROM raw.placed WHERE kind = 'call';

CREATE OR REPLACE VIEW interrupts AS
SELECT id, file, line, agent, session, family, project, time, position FROM raw.placed WHERE kind = 'interrupt';

CREATE OR REPLACE VIEW skill_loads AS
SELECT id, file, line, agent, session, family, project, time, position, name AS skill, via
FROM raw.placed WHERE kind = 'skill';

CREATE OR REPLACE VIEW usage AS
SELECT id AS response, file, line, agent, session, family, project, time, position, mode, model,
  input_tokens, cached_tokens, output_tokens
FROM raw.placed WHERE kind = 'usage';

CREATE OR REPLACE VIEW files AS
SELECT file, agent, bytes, gone, drift, broken_lines FROM raw.sources WHERE NOT starts_with(file, 'sha256:');

CREATE OR REPLACE VIEW broken_lines AS
SELECT f.file, b.line, b.reason FROM raw.broken_lines b JOIN raw.sources f ON f.id = b.source WHERE NOT f.gone;
