-- A turn is a prompt and all that follows it until the next. Turn 0 of a session is what precedes its first prompt.
-- Text is slow to sort and to aggregate, so the turns are worked out without it, and it is fetched by row at the end.
-- The view raw.timeline has no rowid, hence `standing < 2`.
WITH steps AS (
  SELECT rowid AS place, hash(session) AS conversation, position, epoch_ms(time) AS ms,
    kind = 'prompt' AS is_prompt, kind = 'message' AS is_message, kind = 'interrupt' AS is_interrupt,
    outcome = 'rejected' AS is_rejected,
    CASE WHEN tool IN ('edit', 'write') THEN hash(paths) END AS edited,
    CASE WHEN edit_before IS NOT NULL THEN hash(edit_before) END AS replaced,
    CASE WHEN edit_after IS NOT NULL THEN hash(edit_after) END AS written
  FROM raw.moments
  WHERE standing < 2
    AND (kind IN ('prompt', 'message', 'interrupt') OR tool IN ('edit', 'write') OR outcome = 'rejected')
    AND session IN (SELECT unnest(from_json($sessions, '["VARCHAR"]')))
),
numbered AS (
  SELECT *, count(CASE WHEN is_prompt THEN 1 END) OVER (PARTITION BY conversation ORDER BY position ROWS UNBOUNDED PRECEDING) AS turn
  FROM steps
),
turns AS (
  SELECT conversation, turn,
    min(place) FILTER (is_prompt) AS prompt,
    arg_min(place, position) FILTER (is_message) AS first_message,
    arg_max(place, position) FILTER (is_message) AS last_message,
    count(edited) AS edits,
    bool_or(is_interrupt) AS interrupted,
    coalesce(bool_or(is_rejected), false) AS rejected,
    list(edited) FILTER (edited IS NOT NULL) AS edited,
    list(replaced) FILTER (replaced IS NOT NULL) AS replaced,
    list(written) FILTER (written IS NOT NULL) AS written,
    min(ms) AS started, max(ms) AS ended
  FROM numbered
  GROUP BY conversation, turn
),
compared AS (
  SELECT t.* EXCLUDE (edited, replaced, written),
    coalesce(list_has_any(t.edited, earlier.edited), false) AS reworks,
    coalesce(list_has_any(t.written, earlier.replaced), false) AS undoes,
    coalesce(t.started - earlier.ended, 0) // 1000 AS pause_seconds
  FROM turns t
  LEFT JOIN turns earlier ON earlier.conversation = t.conversation AND earlier.turn = t.turn - 1
),
texts AS (
  SELECT rowid AS place, session, id, via, pasted, CASE kind WHEN 'prompt' THEN text ELSE text[:$openingChars] END AS head,
    CASE kind WHEN 'message' THEN text[-$closingChars:] END AS tail
  FROM raw.moments
  WHERE kind IN ('prompt', 'message') AND rowid IN (SELECT unnest([prompt, first_message, last_message]) FROM turns)
)
-- One JSON text for each turn reaches JavaScript sooner than a dozen values.
SELECT any_value(p.session) AS session, list(to_json({
    id: p.id, text: p.head, pasted: p.pasted, via: p.via,
    opening: f.head, closing: l.tail,
    edits: edits, interrupted: interrupted, rejected: rejected, reworks: reworks, undoes: undoes,
    pauseSeconds: pause_seconds
  }) ORDER BY turn) AS turns
FROM compared t
LEFT JOIN texts p ON p.place = t.prompt
LEFT JOIN texts f ON f.place = t.first_message
LEFT JOIN texts l ON l.place = t.last_message
GROUP BY conversation
ORDER BY session
