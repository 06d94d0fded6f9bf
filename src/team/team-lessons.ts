import { hash } from "node:crypto";
import { join } from "node:path";
import { isEqual, isPlainObject } from "es-toolkit";
import { shareable } from "../lessons/exchange.ts";
import { intake } from "../lessons/intake.ts";
import type { Decision, Decisions, Entry } from "../lessons/journal.ts";
import { idsOf, isFirm, type Lesson, type Rule } from "../lessons/lesson.ts";
import { inScope, type Scope } from "../lessons/scope.ts";
import { TEAM_FILE } from "../lessons/team-path.ts";
import { lessonHistory } from "../lessons/versions.ts";
import { findCheckout, findProject } from "../projects/find-project.ts";
import { shortId } from "../text/short-id.ts";
import { readTeamFile, type TeamEntry } from "./team-file.ts";

/**
 * Only "trusted" and "reworded" are in force as the file has them. "reworded" is a hint or protocol that has changed
 * since it was trusted, "changed" is a lesson that must be trusted again, and "yours" one that the person has too.
 */
export type TeamState = "trusted" | "reworded" | "untrusted" | "changed" | "yours" | "retired" | "refused";

export interface TeamLesson extends TeamEntry {
  /** The same for everyone who works on the repository, and in no other repository. */
  id: string;
  state: TeamState;
  /** ISO time at which the person first trusted it. */
  since?: string;
  /** The version that the person last trusted, if it stays in force in place of the file's. */
  earlier?: Rule;
}

/** `cleaned` is the rule as intake left it. */
export type AdmittedLesson = TeamLesson & { cleaned: Rule };

export interface Team {
  file: string;
  scope: Scope;
  /** Trust is given to one clone and its worktrees: any folder can claim a remote. */
  checkout: string;
  lessons: TeamLesson[];
}

type Trust = Extract<Entry, { action: "trust" }>;

export const isInForce = ({ state }: TeamLesson) => state === "trusted" || state === "reworded";
export const isWaiting = ({ state }: TeamLesson) => state === "untrusted" || state === "changed";

/** What the agents are given of this lesson, if anything. */
export const ruleInForce = (lesson: AdmittedLesson) => (isInForce(lesson) ? lesson.cleaned : lesson.earlier);

/** The lessons of the checkout that holds `folder`, not yet through intake. Throws if its file cannot be read. */
export function readTeam(folder: string, decisions: Decisions): Team | undefined {
  const { ids, top } = findProject(folder);
  const file = join(top, TEAM_FILE);
  const entries = readTeamFile(file);
  if (!entries) return undefined;
  const { root = top, remote } = findCheckout(folder) ?? {};
  const checkout = shortId(root, remote ?? "");
  const trusts = decisions.standing.filter((one): one is Trust => one.action === "trust" && one.checkout === checkout);
  const own = decisions.lessons.filter(({ status, scopes }) => status === "active" && inScope(scopes, ids));
  const ownWordings = new Set(own.map((lesson) => wordingOf(shareable(lesson))));

  const idOf = ({ key }: TeamEntry) => shortId(remote?.toLowerCase() ?? root, key);
  const inFile = new Set(entries.map(idOf));

  const lessons = entries.map((entry): TeamLesson => {
    const id = idOf(entry);
    // A lesson that has no id of its own gets another when its summary is reworded.
    const former = trusts.findLast(
      ({ shared, rule }) => !inFile.has(shared) && rule && isSameFirmLesson(rule, entry.rule),
    );
    const all = trusts.filter(({ shared }) => shared === id || shared === former?.shared);
    const given = all.slice(all.findLastIndex(({ wording }) => wording === null) + 1);
    const author = own.find((lesson) => idsOf(lesson).includes(entry.key));
    const isYours = ownWordings.has(wordingOf(entry.rule)) || (author && isVersionOf(entry.rule, author, decisions));
    const state = stateOf(entry, given, Boolean(isYours));
    const last = given.at(-1)?.rule;
    const holds = last && (state === "changed" || (state === "refused" && isFirm(last)));
    return { ...entry, id, state, since: given[0]?.at, earlier: holds ? { ...last, scopes: [] } : undefined };
  });
  return { file, checkout, lessons, scope: { name: ids[0] ?? top, keys: ids.filter((id) => id.includes("/")) } };
}

function isSameFirmLesson(one: Rule, other: Rule): boolean {
  return isFirm(one) && isEqual([one.triggers, one.check], [other.triggers, other.check]);
}

function stateOf({ retired, faults, rule }: TeamEntry, trusts: Trust[], isYours: boolean): TeamState {
  if (retired) return "retired";
  if (faults.length > 0) return "refused";
  if (isYours) return "yours";
  // Every trusted wording counts, so that switching between branches asks nothing.
  if (trusts.some(({ wording }) => wording === wordingOf(rule))) return "trusted";
  const last = trusts.at(-1)?.rule;
  if (!last) return "untrusted";
  return isFirm(last) || isFirm(rule) ? "changed" : "reworded";
}

/** The lesson as intake cleans it, or refused with intake's reasons. A pattern can take a while to check. */
export function admitted(lesson: TeamLesson, userHome: string): AdmittedLesson {
  if (lesson.state === "retired" || lesson.state === "refused") return { ...lesson, cleaned: lesson.rule };
  const result = intake(lesson.rule, { imported: true, userHome });
  if (result.ok) return { ...lesson, cleaned: result.rule };
  return { ...lesson, cleaned: lesson.rule, state: "refused", faults: result.reasons };
}

/** The decision that trusts a lesson as it reads now. It keeps a copy, for when the file changes. */
export function trustIn({ checkout, scope }: Team, { id, rule, cleaned }: AdmittedLesson): Decision {
  return { action: "trust", checkout, shared: id, wording: wordingOf(rule), rule: { ...cleaned, scopes: [scope] } };
}

export function trustTakenBack({ checkout }: Team, { id }: TeamLesson): Decision {
  return { action: "trust", checkout, shared: id, wording: null };
}

/** Whether the file holds the person's lesson as it stands, or as it once stood. */
export function isVersionOf(rule: Rule, { id }: Lesson, decisions: Decisions): boolean {
  return lessonHistory(decisions, id).some(({ lesson }) => wordingOf(shareable(lesson)) === wordingOf(rule));
}

/** A hash of all that a rule says and does. Trust rests on it, so it is a long one. */
export function wordingOf(rule: Rule): string {
  const sorted = (_: string, value: unknown) =>
    isPlainObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return hash("sha256", JSON.stringify({ ...rule, scopes: [] }, sorted));
}
