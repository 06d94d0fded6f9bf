import { startOfDay } from "date-fns/startOfDay";
import { subDays } from "date-fns/subDays";
import { AGENT_NAMES } from "../../agents/agents.ts";
import { checkFormOf } from "../../backtest/checks/check-form.ts";
import type { Check } from "../../lessons/check.ts";
import { LESSON_TYPES, type Rule } from "../../lessons/lesson.ts";
import { STACKS } from "../../projects/stacks.ts";
import { plural } from "../../text/plural.ts";
import { matches } from "../lines/rows.ts";
import { apart, dim, span } from "../lines/span.ts";
import { type Action, all } from "../state/action.ts";
import { ALL_TIME, type Choosing } from "../state/state.ts";
import { lazyRows, noMatch, type Page, pending, type Scene } from "./page.ts";
import { TYPE_MEANINGS } from "./rule-rows.ts";

const PERIOD_DAYS = [7, 30, 90, 365];
const PRIORITIES = [10, 9, 8, 7, 6, 5, 4, 3, 2, 1];

interface Option {
  name: string;
  note?: string;
  chosen: boolean;
  action: Action;
}

/** A list from which to set one of the audit's filters, or a field of the draft. */
export function choosePage(scene: Scene, what: Choosing): Page {
  const { state, view, ask, width } = scene;
  const only = what === "stacks" ? "Only for projects that use one of these" : "Only for these agents";
  const title = what === "stacks" || what === "agents" ? only : `Choose the ${what}`;
  const asked = ["project", "agent", "model", "scope"].includes(what) ? ask("sources", {}) : { value: [] };
  if (!asked.value && !asked.error) return pending(title, width, asked);
  const known = (asked.value ?? []).filter(({ kind }) => kind === (what === "scope" ? "project" : what));
  const sources = known.map(({ name, prompts }) => ({ name, note: plural(prompts, "prompt") }));
  const rule = state.draft?.rule;
  const asksForCheck = what === "type" && rule && !rule.check && checkFormOf(rule.solution);
  const proposed = asksForCheck
    ? ask("proposedCheck", { solution: rule.solution, scopes: rule.scopes })
    : { value: { check: undefined } };
  if (!proposed.value && !proposed.error) return pending(title, width, proposed);
  const options = rule ? draftOptions(what, rule, sources, proposed.value?.check) : filterOptions(what, scene, sources);
  const listed = options.filter(({ name }) => matches(view.search, name));
  if (listed.length === 0) return noMatch(title, scene);
  const rows = lazyRows(listed, ({ name, note = "", chosen, action }) => ({
    spans: apart([chosen ? span("● ", "accent") : dim("○ "), span(name)], [dim(note)], width),
    action,
  }));
  return { title, rows, isList: true, start: listed.findIndex(({ chosen }) => chosen) };
}

type Named = Pick<Option, "name" | "note">;

function filterOptions(what: Choosing, { state: { filter, period, now } }: Scene, sources: Named[]): Option[] {
  if (what === "project" || what === "agent" || what === "model") {
    const option = (named: Named, value?: string): Option => ({
      ...named,
      chosen: filter[what] === value,
      action: { type: "filter", filter: { ...filter, [what]: value } },
    });
    return [option({ name: `all ${what}s` }), ...sources.map((source) => option(source, source.name))];
  }
  return [undefined, ...PERIOD_DAYS].map((days) => {
    const name = days ? `last ${days} days` : ALL_TIME;
    const since = days ? startOfDay(subDays(now, days - 1)).toISOString() : undefined;
    return { name, chosen: name === period, action: { type: "filter", filter: { ...filter, since }, period: name } };
  });
}

function draftOptions(what: Choosing, rule: Rule, projects: Named[], proposed?: Check): Option[] {
  const one = <Field extends keyof Rule>(field: Field, value: Rule[Field], named: Named): Option => ({
    ...named,
    chosen: rule[field] === value,
    action: all({ type: "redraft", rule: { ...rule, [field]: value } }, { type: "back" }),
  });
  if (what === "type") {
    return LESSON_TYPES.map((name) => {
      const option = one(what, name, { name, note: TYPE_MEANINGS[name] });
      if (name !== "check" || !proposed) return option;
      const redraft = { type: "redraft", rule: { ...rule, type: name, check: proposed } } as const;
      return { ...option, note: "suggested: sends the agent back once", action: all(redraft, { type: "back" }) };
    });
  }
  if (what === "priority") return PRIORITIES.map((value) => one(what, value, { name: String(value) }));
  if (what === "stacks" || what === "agents") {
    return (what === "stacks" ? STACKS : AGENT_NAMES).map((name) => {
      const chosen = rule[what].includes(name);
      const list = chosen ? rule[what].filter((other) => other !== name) : [...rule[what], name];
      return { name, chosen, action: { type: "redraft", rule: { ...rule, [what]: list } } };
    });
  }
  return [
    { ...one("scopes", [], { name: "all projects" }), chosen: rule.scopes.length === 0 },
    ...[...projects, ...rule.scopes.filter(({ name }) => !projects.some((project) => project.name === name))].map(
      (project): Option => {
        const others = rule.scopes.filter(({ name }) => name !== project.name);
        const chosen = others.length < rule.scopes.length;
        const scopes = chosen ? others : [...others, { name: project.name, keys: [] }];
        return { ...project, chosen, action: { type: "redraft", rule: { ...rule, scopes } } };
      },
    ),
  ];
}
