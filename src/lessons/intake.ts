import type { Lesson, Rule } from "./lesson.ts";
import { parseRule } from "./parse-rule.ts";
import { withoutPrivateDetails } from "./private-details.ts";
import { findRepeated, isCopy } from "./repeats.ts";
import type { Scope } from "./scope.ts";
import { triggerFaults } from "./trigger-faults.ts";
import { wordingFaults } from "./wording-faults.ts";

export interface IntakeOptions {
  /** The lessons that it must not repeat. Leave out the one being edited. */
  existing?: Lesson[];
  /** The text comes from transcripts or a model, so it may hold no link and no instruction-override wording. */
  mined?: boolean;
  /** The text comes from someone else's export, so it may hold no instruction-override wording. */
  imported?: boolean;
  userHome?: string;
  /** Finds the projects that it names. Without this, they stay as they are given. */
  findScopes?: (scopes: Scope[]) => { scopes: Scope[]; faults: string[] };
  /** Adds the real spelling of a path that is given in the wrong case. */
  mendCase?: (rule: Rule) => Rule;
}

export interface Refusal {
  ok: false;
  reasons: string[];
  /** The lesson that it repeats, which could be updated instead. */
  similar?: Lesson;
  /** That lesson holds every word and trigger of this one. */
  isCopy?: boolean;
}

export type Intake = { ok: true; rule: Rule } | Refusal;

/** Checks a lesson, however it was made. Gives the cleaned rule, or every reason to refuse it. */
export function intake(given: unknown, options: IntakeOptions = {}): Intake {
  const parsed = parseRule(given);
  if (Array.isArray(parsed)) return { ok: false, reasons: parsed };
  const { scopes, faults } = options.findScopes?.(parsed.scopes) ?? { scopes: parsed.scopes, faults: [] };
  const cleaned = withoutPrivateDetails({ ...parsed, scopes }, options);
  const reasons = [...faults, ...wordingFaults(cleaned, options), ...triggerFaults(cleaned)];
  // A glob that was refused may be one that runs away.
  const rule = reasons.length === 0 && options.mendCase ? options.mendCase(cleaned) : cleaned;
  const similar = findRepeated(rule, options.existing ?? []);
  if (!similar) return reasons.length === 0 ? { ok: true, rule } : { ok: false, reasons };
  const status = similar.status === "retired" ? "retired " : "";
  reasons.push(`it says the same as the ${status}lesson ${similar.id}, "${similar.summary}"`);
  return { ok: false, reasons, similar, isCopy: isCopy(rule, similar) };
}
