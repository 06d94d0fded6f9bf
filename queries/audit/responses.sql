-- Whether a command line only looks. Parsing every line would take longer than the rest of the audit, so this
-- drops quoted text and harmless redirections, and then asks that each command starts with a known reader.
CREATE OR REPLACE TEMP MACRO only_looks(command) AS
  regexp_full_match(
    regexp_replace(command, '''[^'']*''|"(?:[^"\\]|\\.)*"|\\\n|[12&]?>\s*(?:/dev/null|&[12]|\$null)', ' ', 'g') || ';',
    '(?is)(?:\s*(?:(?:\w+=[\w./-]* +)*(?:'
      || 'cd|pwd|ls|dir|tree|cat|bat|head|tail|nl|wc|stat|file|du|df|diff|cmp|grep|egrep|rg|ag|find|fd|jq|yq|sed|awk'
      || '|sort|uniq|cut|tr|echo|printf|which|type|test|true|date|ps|pgrep|lsof|sleep|printenv|readlink|realpath'
      || '|get-\w+|select-\w+|test-path|where-object|measure-object|format-\w+'
      || '|git(?: -C +\S*| --no-pager)* +(?:status|diff|log|show|blame|grep|ls-\w+|rev-\w+|merge-base|describe|shortlog'
      || '|branch +(?:--show-current|--list|-a|-r|-vv?)|remote +-v|(?:stash|worktree) +list)'
      || '|(?:gh|glab) +(?:\w+ +(?:view|list|status|checks|diff|watch)|search)'
      || '|(?:docker|podman)(?: compose)? +(?:ps|logs|inspect|images)|kubectl +(?:get|describe|logs)'
    || ')(?:[ \t][^;&|\n>]*)?)?[;&|\n])+'
  )
  AND NOT regexp_matches(command, '\bsed +(?:-\w+ +)*(?:-[a-zA-Z]*i|--in-place)| -(?:delete|exec)\b|\byq +-i|\$\(');
CREATE OR REPLACE TEMP VIEW responses AS
WITH lookups AS (
  SELECT response, arg_min(id, position) AS first_call
  FROM tool_calls
  GROUP BY response
  HAVING bool_and(CASE WHEN tool = 'shell' THEN coalesce(only_looks(command), false) ELSE tool IN ('read', 'search', 'web', 'status') END)
)
SELECT time, project, agent, coalesce(model, 'unknown') AS model, output_tokens, first_call
FROM usage LEFT JOIN lookups USING (response)
