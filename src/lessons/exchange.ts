import * as z from "zod";
import type { Host, Store } from "../home/home.ts";
import { baseName } from "../projects/folder-name.ts";
import { UserError } from "../text/user-error.ts";
import type { Refusal } from "./intake.ts";
import { recordAll } from "./journal.ts";
import { acceptedLesson } from "./journal-fold.ts";
import { type Lesson, type Rule, ruleOf } from "./lesson.ts";
import { acceptance, RefusedError } from "./operations.ts";
import { type Scope, withScopeNames } from "./scope.ts";

const FORMAT = "toldyou-lessons";
const EXCHANGE_VERSION = 2;
// Each lesson is compared with all those before it.
const MAX_IMPORTED_LESSONS = 2_000;

/** Lessons for someone else to import: the rules alone, with no moment, date or folder of this machine. */
export function jsonExport(lessons: Lesson[]): { format: string; version: number; lessons: Rule[] } {
  const rules = lessons.map(ruleOf).map((rule) => withScopeNames({ ...rule, scopes: rule.scopes.map(portable) }));
  return { format: FORMAT, version: EXCHANGE_VERSION, lessons: rules };
}

/** A remote is the same on a teammate's machine. A folder is not, and names its owner. */
function portable({ name, keys }: Scope): Scope {
  const isFolder = (id: string) => /^(?:\/|[A-Z]:)/.test(id);
  return { name: isFolder(name) ? baseName(name) : name, keys: keys.filter((key) => !isFolder(key)) };
}

const exportSchema = z.object({ format: z.literal(FORMAT), version: z.number(), lessons: z.array(z.unknown()) });
const glance = z.object({ summary: z.string(), type: z.string(), status: z.string() }).partial().catch({});

export interface ImportReport {
  /** `lowered` is set for a nudge or guard, which arrives as a hint. */
  imported: { id: string; summary: string; lowered: boolean }[];
  /** `position` counts from 1. */
  refused: { position: number; summary?: string; reasons: string[]; similar?: string }[];
}

/** Takes each lesson of an export, or of `lessons list --json`, through intake. One refusal stops no other. */
export function importLessons(store: Store, given: unknown, host: Pick<Host, "now" | "userHome">): ImportReport {
  const offered = lessonsIn(given);
  const report: ImportReport = { imported: [], refused: [] };
  const refuse = (index: number, { reasons, similar }: Refusal) =>
    report.refused.push({
      position: index + 1,
      summary: glance.parse(offered[index]).summary,
      reasons,
      similar: similar?.id,
    });
  recordAll(
    store,
    ({ lessons }) =>
      offered.flatMap((written, index) => {
        const { type, status } = glance.parse(written);
        if (status === "retired") return [];
        const lowered = type === "nudge" || type === "guard";
        try {
          const decision = acceptance(
            lowered ? { ...Object(written), type: "hint" } : written,
            { origin: "imported" },
            lessons,
            host,
          );
          lessons.push(acceptedLesson(decision, host.now().toISOString()));
          report.imported.push({ id: decision.lesson, summary: decision.rule.summary, lowered });
          return decision;
        } catch (error) {
          if (!(error instanceof RefusedError)) throw error;
          refuse(index, error.refusal);
          return [];
        }
      }),
    host.now(),
  );
  return report;
}

function lessonsIn(given: unknown): unknown[] {
  const { data } = exportSchema.safeParse(given);
  if (data && data.version > EXCHANGE_VERSION) {
    throw new UserError("that export was written by a newer toldyou.\nUpgrade toldyou to import it.");
  }
  const lessons = Array.isArray(given) ? given : data?.lessons;
  if (!lessons) throw new UserError("that is not an export of lessons.\nMake one with: toldyou lessons export --json");
  if (lessons.length > MAX_IMPORTED_LESSONS) {
    throw new UserError(`that export holds over ${MAX_IMPORTED_LESSONS} lessons.\nSplit it, and import the parts.`);
  }
  return lessons;
}
