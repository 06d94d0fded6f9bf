-- $batches is a JSON list of { source, moments }, with moments of the Moment type.
INSERT INTO raw.moments
SELECT source, session, id, kind, line, position, make_timestamptz(time * 1000), copied, 0, text, via, name, tool, paths,
  cwd, outcome, exitCode, error, editBefore, editAfter, model, response, inputTokens, cachedTokens, outputTokens, pasted
FROM (
  SELECT batch.source, unnest(batch.moments, recursive := true)
  FROM (SELECT unnest(from_json(json, '[{
    "source": "INTEGER",
    "moments": [{
      "session": "VARCHAR", "id": "VARCHAR", "kind": "VARCHAR", "line": "INTEGER", "position": "BIGINT",
      "time": "BIGINT", "copied": "BOOLEAN", "text": "VARCHAR", "via": "VARCHAR", "name": "VARCHAR",
      "tool": "VARCHAR", "paths": "VARCHAR", "cwd": "VARCHAR", "outcome": "VARCHAR", "exitCode": "BIGINT",
      "error": "VARCHAR", "editBefore": "VARCHAR", "editAfter": "VARCHAR", "model": "VARCHAR", "response": "VARCHAR",
      "inputTokens": "BIGINT", "cachedTokens": "BIGINT", "outputTokens": "BIGINT", "pasted": "VARCHAR"
    }]
  }]')) AS batch FROM (SELECT decode($batches) AS json))
)
