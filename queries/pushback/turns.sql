-- A turn is a prompt and all that follows it until the next. Turn 0 of a session is what precedes its first prompt.
WITH steps AS (
  SELECT session, id, kind, via, tool, outcome, standing, position, time, edit_before, edit_after,
    CASE kind WHEN 'prompt' THEN text WHEN 'message' THEN left(text, $messageChars) END AS head,
    CASE kind WHEN 'message' THEN right(text, $messageChars) END AS tail,
    CASE WHEN tool = 'shell' THEN regexp_matches(text, 'git (revert|restore|reset|checkout (HEAD )?--)') END AS reverts,
    count(*) FILTER (kind = 'prompt') OVER (PARTITION BY session ORDER BY position, id ROWS UNBOUNDED PRECEDING) AS turn
  FROM raw.timeline
  WHERE kind IN ('prompt', 'message', 'call', 'interrupt')
    AND session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
),
undone AS (
  SELECT DISTINCT later.session, later.turn
  FROM steps later
  SEMI JOIN steps earlier ON earlier.session = later.session AND earlier.turn = later.turn - 1
    AND earlier.edit_before = later.edit_after
),
turns AS (
  SELECT session, turn,
    any_value(id) FILTER (kind = 'prompt') AS id,
    any_value(head) FILTER (kind = 'prompt') AS text,
    any_value(via) FILTER (kind = 'prompt') AS via,
    arg_min(head, position) FILTER (kind = 'message') AS opening,
    arg_max(head, position) FILTER (kind = 'message') AS summary,
    arg_max(tail, position) FILTER (kind = 'message') AS closing,
    count(*) FILTER (kind = 'call') AS calls,
    count(*) FILTER (tool IN ('edit', 'write')) AS edits,
    bool_or(kind = 'interrupt') AS interrupted,
    bool_or(outcome = 'rejected') AS rejected,
    bool_or(reverts) AS reverts,
    epoch(min(time)) AS started, epoch(max(time)) AS ended
  FROM steps
  GROUP BY session, turn
)
SELECT t.*, u.turn IS NOT NULL AS undoes FROM turns t LEFT JOIN undone u USING (session, turn) ORDER BY session, turn
