import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Host, Store } from "../home/home.ts";
import { UserError } from "../text/user-error.ts";
import { findLesson } from "./find-lesson.ts";
import { scopeFinder } from "./find-scopes.ts";
import { type IntakeOptions, intake, type Refusal } from "./intake.ts";
import { type Decision, type Entry, record } from "./journal.ts";
import type { DecisionOf } from "./journal-entry.ts";
import { type Basis, type Lesson, type Origin, type Rule, ruleOf } from "./lesson.ts";
import { caseMender } from "./path-case.ts";
import { findRepeated } from "./repeats.ts";
import { withoutOldRule } from "./reword.ts";

// Each operation is on disk when it returns, and gives its journal entry, whose id `undo` takes.

export type Actor = Pick<Host, "now" | "userHome" | "cwd">;

export class RefusedError extends UserError {
  constructor(readonly refusal: Refusal) {
    super(`the lesson was refused: ${refusal.reasons.join("; ")}.\n${nextStep(refusal.similar)}`);
  }
}

function nextStep(similar: Lesson | undefined): string {
  if (!similar) return "Correct it and try again.";
  const retired = similar.status === "retired";
  return `To ${retired ? "restore" : "update"} that one instead: toldyou lessons ${retired ? "restore" : "edit"} ${similar.id}. If it is another rule, add it with --anyway.`;
}

function admit(given: unknown, options: IntakeOptions): Rule {
  const result = intake(given, options);
  if (!result.ok) throw new RefusedError(result);
  return result.rule;
}

export interface Acceptance {
  origin: Origin;
  basis?: Basis;
  /** When the rule came into force, if that was before today. */
  since?: Date;
  /** A person has reworded the mined draft, so its text is theirs. */
  edited?: boolean;
  /** The person says that it repeats no lesson, however alike they are. */
  anyway?: boolean;
}

/** Makes a lesson, whose id is the entry's `lesson`. Throws a RefusedError. */
export function acceptLesson(store: Store, given: unknown, how: Acceptance, host: Actor) {
  return record(store, ({ lessons }) => acceptance(given, how, lessons, surroundings(store, host)), host.now());
}

/** What intake needs to know of this machine. */
export function surroundings(store: Store, host: Actor): Pick<IntakeOptions, "userHome" | "findScopes" | "mendCase"> {
  return { userHome: host.userHome, findScopes: scopeFinder(store, host), mendCase: caseMender(host.cwd) };
}

export function acceptance(
  given: unknown,
  how: Acceptance,
  lessons: Lesson[],
  machine: IntakeOptions,
): DecisionOf<"accept"> {
  const { origin, basis, since, edited, anyway } = how;
  const existing = anyway ? [] : lessons;
  const source = { mined: origin === "mined" && !edited, imported: origin === "imported" };
  const rule = admit(given, { existing, ...machine, ...source });
  const lesson = randomBytes(8).toString("hex");
  return { action: "accept", lesson, rule, origin, basis, since: since?.toISOString(), ...(anyway && { anyway }) };
}

/** Replaces the fields in `changes`, and keeps the others. Throws a RefusedError. */
export function editLesson(store: Store, id: string, changes: object, host: Actor, since?: Date) {
  return decideOn(store, id, host, (lesson, lessons) => {
    const options = { existing: rivalsOf(lesson, lessons), ...surroundings(store, host) };
    const rule = withoutOldRule(lesson, admit({ ...ruleOf(lesson), ...changes }, options));
    if (!since && isDeepStrictEqual(rule, ruleOf(lesson))) throw new UserError(`that changes nothing in ${lesson.id}.`);
    return { action: "edit", lesson: lesson.id, rule, since: since?.toISOString() } as const;
  });
}

/** The lessons that an edit must not come to repeat. An undo can leave two alike, and those must stay editable. */
export function rivalsOf(lesson: Lesson, lessons: Lesson[]): Lesson[] {
  return lessons.filter((other) => other.id !== lesson.id && !findRepeated(lesson, [other]));
}

/** Counts a candidate's moments as evidence for an existing lesson. */
export function mergeIntoLesson(store: Store, id: string, basis: Basis, host: Actor) {
  return decideOn(store, id, host, (lesson) => ({ action: "merge", lesson: lesson.id, basis }) as const);
}

export function hideCandidate(store: Store, basis: Basis, host: Actor): Entry {
  return record(store, { action: "hide", basis }, host.now());
}

/** Takes a candidate out of the queue until it happens again. */
export function putOffCandidate(store: Store, basis: Basis, host: Actor): Entry {
  return record(store, { action: "postpone", basis }, host.now());
}

/** Quiets the offer to retire a lesson. */
export function keepLesson(store: Store, id: string, host: Actor) {
  return changeStanding(store, id, host, "keep");
}

export function retireLesson(store: Store, id: string, host: Actor) {
  return changeStanding(store, id, host, "retire");
}

export function restoreLesson(store: Store, id: string, host: Actor) {
  return changeStanding(store, id, host, "restore");
}

function changeStanding(store: Store, id: string, host: Actor, action: "keep" | "retire" | "restore") {
  return decideOn(store, id, host, (lesson) => {
    if (lesson.status === "active" && action === "restore") throw new UserError(`lesson ${lesson.id} is not retired.`);
    if (lesson.status === "retired" && action !== "restore") {
      throw new UserError(
        `lesson ${lesson.id} is already retired.\nTo bring it back: toldyou lessons restore ${lesson.id}`,
      );
    }
    return { action, lesson: lesson.id };
  });
}

/** Takes back the decision with this entry id. */
export function undo(store: Store, entryId: string, host: Actor): Entry {
  return record(store, { action: "undo", entry: entryId }, host.now());
}

function decideOn<Made extends Decision>(
  store: Store,
  id: string,
  host: Actor,
  decide: (lesson: Lesson, lessons: Lesson[]) => Made,
) {
  return record(store, ({ lessons }) => decide(findLesson(lessons, id), lessons), host.now());
}
