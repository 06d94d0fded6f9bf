SELECT model, count(*) AS responses, sum(output_tokens)::BIGINT AS "outputTokens", count(first_call) AS lookups,
  coalesce(sum(output_tokens) FILTER (first_call IS NOT NULL), 0)::BIGINT AS "lookupTokens"
FROM responses
WHERE raw.selected(time, project, agent, $filter)
  AND coalesce(model = ($filter::JSON ->> 'model'), true)
GROUP BY model
HAVING sum(output_tokens) > 0
ORDER BY "outputTokens" DESC, model
