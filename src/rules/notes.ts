// What can be said of rules from their files alone, and which of them `rules --diff` drops.
import { basename } from "node:path";
import { memoize } from "es-toolkit";
import type { UserHost } from "../agents/agent.ts";
import { AGENTS } from "../agents/agents.ts";
import { readLimit } from "../lessons/files/file-rules.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import type { Lesson } from "../lessons/lesson.ts";
import { inScope } from "../lessons/scope.ts";
import { plural } from "../text/plural.ts";
import { type Claim, relate, says } from "./relations.ts";
import type { Finding } from "./rule-audit.ts";
import { type DerivedTest, deriveTest } from "./tests/derive-test.ts";

/** A rule that never came up is dead only after this many conversations. */
export const MIN_FAMILIES_TO_DROP = 20;

export type RuleClaim = WrittenRule & { derived: DerivedTest };
type AnyClaim = RuleClaim | (Claim & { lesson: Lesson });

export interface Related {
  contradicts: string[];
  repeats: string[];
  /** A rule that says all of this one, to everyone who reads this one. */
  doubledBy?: WrittenRule;
}

/** By id, how each rule and lesson stands to the others. */
export function relateAll(rules: RuleClaim[], lessons: Lesson[]): Map<string, Related> {
  const asClaim = (lesson: Lesson): AnyClaim => {
    const wording = { text: lesson.solution, under: [] };
    return { id: lesson.id, ...wording, lesson, derived: deriveTest(wording) };
  };
  const claims = [...rules, ...lessons.map(asClaim)];
  const related = new Map(claims.map(({ id }): [string, Related] => [id, { contradicts: [], repeats: [] }]));
  for (const { one, other, kind } of relate(claims, meet)) {
    const [ours, theirs] = [related.get(one.id), related.get(other.id)];
    if (!ours || !theirs) continue;
    ours[kind].push(other.id);
    theirs[kind].push(one.id);
    if (kind !== "repeats" || "lesson" in one || "lesson" in other || ours.doubledBy || theirs.doubledBy) continue;
    if (standsInFor(one, other)) theirs.doubledBy = one;
    else if (standsInFor(other, one)) ours.doubledBy = other;
  }
  return related;
}

/** Whether one session can be given both. */
function meet(one: AnyClaim, other: AnyClaim): boolean {
  if ("lesson" in one) return !("lesson" in other) && meet(other, one);
  const { projects, folder, homes } = one.source;
  if ("lesson" in other)
    return projects.length === 0 || inScope(other.lesson.scopes, [...projects, one.source.top ?? ""]);
  const theirs = other.source;
  if (one.source === theirs) return true;
  if (homes.length > 0 && theirs.homes.length > 0) return homes.some((home) => theirs.homes.includes(home));
  if (folder && theirs.folder && folder !== theirs.folder) return false;
  return (
    projects.length === 0 || theirs.projects.length === 0 || projects.some((name) => theirs.projects.includes(name))
  );
}

/** A teammate has neither this person's own files nor their lessons, and another agent reads another file. */
function standsInFor(kept: RuleClaim, dropped: RuleClaim): boolean {
  const [ours, theirs] = [kept.source, dropped.source];
  const reaches =
    ours === theirs ||
    (ours.always &&
      ours.top === theirs.top &&
      !ours.file.includes(".local.") &&
      theirs.readBy.every((agent) => ours.readBy.includes(agent)));
  return reaches && says(kept, dropped);
}

/** Says why an agent that works where a rule applies never sees it. */
export function unreadFinder(host: UserHost): (rule: WrittenRule, working: string[]) => string[] {
  const agentNamed = (name: string) => AGENTS.find((agent) => agent.name === name);
  const limitOf = memoize((name: string) => readLimit(host, agentNamed(name)?.instructions ?? { files: [] }));
  return ({ file, endByte, source: { readBy, kind, top } }, working) => {
    const titleOf = (name: string) => agentNamed(name)?.title ?? name;
    if (kind === "command") return [];
    const readers = working.filter((name) => readBy.includes(name));
    if (readers.length === 0) return working.map((name) => `${titleOf(name)} does not read ${basename(file)}`);
    const cutOff = top ? readers.filter((name) => endByte > limitOf(name)) : [];
    return cutOff.map((name) => `${titleOf(name)} reads only the first ${plural(limitOf(name), "byte")} of the file`);
  };
}

/** Why a rule could go, if it could. A ban that never came up may be doing its job, so it stays. */
export function reasonToDrop(
  rule: RuleClaim,
  finding: Finding,
  gone: string[],
  related: Related | undefined,
): string | null {
  const { reading } = rule.derived;
  const introduces = rule.source.statements.some(({ under }) => under.includes(rule.text)) || /[:：]$/.test(rule.text);
  if (introduces) return null;
  if (related?.doubledBy) return `${basename(related.doubledBy.file)}:${related.doubledBy.line} says the same`;
  if (finding.status === "broken" || reading.ordersUnnamed) return null;
  if (gone.length > 0 && reading.names.every(({ text }) => gone.includes(text))) return `${gone.join(", ")} is gone`;
  const refuses =
    reading.bans.length > 0 || /\b(?:never|not|avoid|no)\b|n['’]t\b/i.test([...rule.under, rule.text].join(" "));
  return finding.status === "unused" && finding.families >= MIN_FAMILIES_TO_DROP && !refuses
    ? `it ${finding.reason}`
    : null;
}
