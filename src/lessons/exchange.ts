import * as z from "zod";
import type { Store } from "../home/home.ts";
import { baseName } from "../projects/folder-name.ts";
import { homeAsTilde } from "../text/home-as-tilde.ts";
import { maskPrivate } from "../text/mask-private.ts";
import { UserError } from "../text/user-error.ts";
import { mapCheck } from "./check.ts";
import type { Refusal } from "./intake.ts";
import { type Decisions, recordAll } from "./journal.ts";
import type { DecisionOf } from "./journal-entry.ts";
import { acceptedLesson } from "./journal-fold.ts";
import { type Lesson, type Rule, ruleOf, TRIGGER_KINDS, type Triggers } from "./lesson.ts";
import { type Actor, acceptance, RefusedError, surroundings } from "./operations.ts";
import { withoutPrivateDetails } from "./private-details.ts";
import { quotesPerson, UNQUOTED_PROBLEM } from "./reword.ts";
import { isFolder, type Scope, withScopeNames } from "./scope.ts";
import { usualTriggers } from "./trigger-forms.ts";

const FORMAT = "toldyou-lessons";
export const EXCHANGE_VERSION = 2;
// Each lesson is compared with all those before it.
const MAX_IMPORTED_LESSONS = 2_000;

/** Lessons for someone else to import: the rules alone, with no moment, date or folder of this machine. */
export function jsonExport(lessons: Lesson[]): { format: string; version: number; lessons: Rule[] } {
  return { format: FORMAT, version: EXCHANGE_VERSION, lessons: lessons.map(shareable).map(withScopeNames) };
}

export function shareable(lesson: Lesson): Rule {
  const rule = { ...ruleOf(lesson), scopes: ruleOf(lesson).scopes.map(portable) };
  if (lesson.origin !== "mined") return rule;
  // A prompt may have been typed in a repository that the reader has no access to.
  const problem = quotesPerson(rule.problem) ? UNQUOTED_PROBLEM : rule.problem;
  const masked = withoutPrivateDetails({ ...rule, problem }, { mined: true });
  const check = masked.check && mapCheck(masked.check, (list) => list.filter(isPublic));
  return ruleOf({ ...masked, check, triggers: withoutPrivateTriggers(masked.triggers) });
}

function isPublic(trigger: string): boolean {
  const plain = homeAsTilde(trigger.replace(/\\[bsdw]/g, " ").replaceAll("\\", ""));
  return maskPrivate(plain) === plain;
}

/** A masked pattern would match nothing, so a trigger that holds a cloud id or an address is left out. */
function withoutPrivateTriggers(triggers: Triggers): Triggers {
  return usualTriggers(Object.fromEntries(TRIGGER_KINDS.map((kind) => [kind, triggers[kind]?.filter(isPublic)])));
}

/** A remote is the same on a teammate's machine. A folder is not, and names its owner. */
function portable({ name, keys }: Scope): Scope {
  return {
    name: isFolder(name) ? baseName(name) : name,
    keys: keys.filter((key) => key.includes("/") && !isFolder(key)),
  };
}

export const exportSchema = z.object({
  format: z.literal(FORMAT),
  version: z.coerce.number(),
  lessons: z.array(z.unknown()),
});
// Each field is read by itself: one of the wrong kind must not hide that the lesson is a guard.
const maybeText = z.string().optional().catch(undefined);
const glance = z
  .object({ summary: maybeText, type: maybeText, status: maybeText, check: z.unknown(), triggers: z.unknown() })
  .partial()
  .catch({});

export interface ImportReport {
  /** `lowered` is set for a nudge, check or guard, which arrives as a hint, or as a protocol if it has no trigger. */
  imported: { id: string; summary: string; lowered: boolean }[];
  /** `position` counts from 1. Nothing is lost with a `copy`: the `similar` lesson holds all of it. */
  refused: { position: number; summary?: string; reasons: string[]; similar?: string; copy?: boolean }[];
  /** Those that the file marks as retired. */
  retired: { position: number; summary?: string }[];
}

/** Takes each lesson of an export, or of `lessons list --json`, through intake. One refusal stops no other. */
export function importLessons(store: Store, given: unknown, host: Actor, { anyway = false } = {}): ImportReport {
  const offered = lessonsIn(given);
  const machine = surroundings(store, host);
  const report: ImportReport = { imported: [], refused: [], retired: [] };

  function accept(written: unknown, lessons: Lesson[], despiteRepeat = false): DecisionOf<"accept"> | Refusal {
    try {
      return acceptance(written, { origin: "imported", anyway: despiteRepeat }, lessons, machine);
    } catch (error) {
      if (!(error instanceof RefusedError)) throw error;
      const { similar, isCopy } = error.refusal;
      return anyway && similar && !isCopy ? accept(written, lessons, true) : error.refusal;
    }
  }

  const decide = ({ lessons }: Decisions) =>
    offered.flatMap((written, index) => {
      const { summary, check, type = check ? "check" : "hint", status, triggers } = glance.parse(written);
      const position = index + 1;
      if (status === "retired") {
        report.retired.push({ position, summary });
        return [];
      }
      const lowered = /^\s*(?:nudge|check|guard)\s*$/i.test(type);
      const gentle = check && !Object.values(Object(triggers)).flat().some(Boolean) ? "protocol" : "hint";
      const outcome = accept(lowered ? { ...Object(written), type: gentle } : written, lessons);
      if ("reasons" in outcome) {
        const { reasons, similar, isCopy } = outcome;
        report.refused.push({ position, summary, reasons, similar: similar?.id, copy: isCopy });
        return [];
      }
      lessons.push(acceptedLesson(outcome, host.now().toISOString()));
      report.imported.push({ id: outcome.lesson, summary: outcome.rule.summary, lowered });
      return outcome;
    });
  recordAll(store, decide, host.now());
  return report;
}

function lessonsIn(given: unknown): unknown[] {
  const { data } = exportSchema.safeParse(given);
  if (data && data.version > EXCHANGE_VERSION) {
    throw new UserError("that export was written by a newer toldyou.\nUpgrade toldyou to import it.");
  }
  const lessons = Array.isArray(given) ? given : (data?.lessons ?? ("solution" in Object(given) && [given]));
  if (!lessons) throw new UserError("that is not an export of lessons.\nMake one with: toldyou lessons export --json");
  if (lessons.length > MAX_IMPORTED_LESSONS) {
    throw new UserError(`that export holds over ${MAX_IMPORTED_LESSONS} lessons.\nSplit it, and import the parts.`);
  }
  return lessons;
}
