import { lightFormat } from "date-fns/lightFormat";
import { fit } from "../../text/fit.ts";
import { groupBy } from "../../text/group-by.ts";
import { plural } from "../../text/plural.ts";
import type { GuardBacktest } from "./backtest-guard.ts";
import type { GuardHit } from "./replay.ts";

const DEFAULT_SHOWN = 8;

export function renderGuardBacktest(result: GuardBacktest, columns: number, limit = DEFAULT_SHOWN): string {
  const sections = [summary(result), examples(result, columns, limit), suggestions(result, columns, limit)];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}

function summary({
  guard,
  prompts,
  denied,
  stops,
  families,
  ordered,
  rewritten,
  said,
  cannotTell,
  hits,
}: GuardBacktest): string[] {
  if (prompts === 0 && hits.length === 0) return [`There is no history to try ${guard} on. Run: toldyou scan`];
  const saying = guard === "go-gate" ? "told the agent to wait for a go" : "attached or recalled a skill";
  const lines = [
    denied > 0 &&
      `denied ${plural(denied, "call")}, after ${plural(stops, "prompt")} in ${plural(families, "conversation")}`,
    ordered > 0 && `let through ${plural(ordered, "call")} that you had ordered`,
    rewritten > 0 && `sent ${plural(rewritten, "sub-agent")} to the smaller model`,
    said > 0 && `${saying} on ${plural(said, "prompt")}`,
  ].filter(Boolean);
  return [
    `Over ${plural(prompts, "prompt")}, ${guard} would have${lines.length > 0 ? ":" : " done nothing."}`,
    ...lines.map((line) => `  ${line}`),
    ...(cannotTell > 0
      ? [`Cannot tell for ${plural(cannotTell, "call")}: the history lacks a fact that decides it.`]
      : []),
  ];
}

/** One example for each prompt: once a call is denied, the rest of that turn would have gone differently. */
function examples({ hits }: GuardBacktest, columns: number, limit: number): string[] {
  const acted = hits.filter(({ verdict }) => verdict !== "ordered" && verdict !== "cannot-tell");
  const turns = [...groupBy(acted, ({ prompt, session }) => prompt?.id ?? session).values()].reverse();
  const lines = turns.slice(0, limit).flatMap((turn) => {
    const hit = turn.find(({ verdict }) => verdict !== "say") ?? turn[0];
    return hit ? example(hit).map((line) => `${line.startsWith(hit.id) ? "" : "  "}${fit(line, columns - 2)}`) : [];
  });
  const rest = turns.length - limit;
  return rest > 0 ? [...lines, `${rest} earlier not shown. Add --json for all, or open one: toldyou show ID`] : lines;
}

function example({ id, at, project, verdict, text, reason, subject = text, prompt }: GuardHit): string[] {
  const action = verdict === "say" ? `said: ${reason}` : `${verdict === "deny" ? "denied" : "moved"}: ${subject}`;
  return [
    `${id} ${lightFormat(new Date(at), "yyyy-MM-dd")} ${project}`,
    ...(prompt ? [`you: ${prompt.text}`] : []),
    action,
  ];
}

function suggestions({ suggestions = [] }: GuardBacktest, columns: number, limit: number): string[] {
  if (suggestions.length === 0) return [];
  const lines = suggestions.slice(0, limit).map(({ skill, phrase, said, loaded }) => {
    return `  ${fit(`"${phrase}" → ${skill} (loaded after ${loaded} of ${plural(said, "prompt")})`, columns - 2)}`;
  });
  const rest = suggestions.length > limit ? [`  ${suggestions.length - limit} more with --json`] : [];
  return [
    "Phrases of yours that led to a skill:",
    ...lines,
    ...rest,
    "To add them all: toldyou guards enable skill-router --suggested",
  ];
}
