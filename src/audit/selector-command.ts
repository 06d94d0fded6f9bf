import { quote } from "shlex";
import { day } from "../text/day.ts";
import type { Selector } from "./selector.ts";

/** The command line that lists what a selector picks. */
export function commandOf(selector: Selector): string {
  if (selector.list === "recurrences") return `toldyou ${selector.written ? "show" : "effect"} ${quote(selector.rule)}`;
  if (selector.list === "denied") return `toldyou backtest --guard ${selector.guard}`;
  const { since, until, project, agent, model } = selector;
  const filters = [
    ...flag("since", since && (isMidnight(since) ? day(since) : since)),
    // A day given to --until is included.
    ...flag("until", until && (isMidnight(until) ? day(new Date(Date.parse(until) - 1).toISOString()) : until)),
    ...flag("project", project),
    ...flag("agent", agent),
    ...flag("model", model),
  ];
  if (selector.list !== "prompts") {
    const list = selector.name === undefined ? selector.list : `${selector.list}:${selector.name}`;
    return ["toldyou audit", ...flag("list", list), ...filters].join(" ");
  }
  return [
    "toldyou prompts",
    ...(selector.pushback ? ["--pushback"] : []),
    ...(selector.repeat ? ["--repeat"] : []),
    ...flag("verdict", selector.verdict),
    ...(selector.phrases ?? []).flatMap((phrase) => flag("phrase", phrase)),
    ...flag("request", selector.request),
    ...flag("theme", selector.theme),
    ...(selector.offline ? ["--offline"] : []),
    ...(selector.withReplies ? ["--with-replies"] : []),
    ...flag("without-skill", selector.withoutSkill),
    ...filters,
  ].join(" ");
}

function flag(name: string, value: string | undefined): string[] {
  return value === undefined ? [] : [`--${name}`, quote(value)];
}

function isMidnight(at: string): boolean {
  return new Date(at).setHours(0, 0, 0, 0) === Date.parse(at);
}
