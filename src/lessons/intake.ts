import { withoutHomePaths } from "./home-paths.ts";
import type { Lesson, Rule } from "./lesson.ts";
import { parseRule } from "./parse-rule.ts";
import { findSimilar, similarity } from "./similar.ts";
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
}

export interface Refusal {
  ok: false;
  reasons: string[];
  /** The lesson that it repeats, which could be updated instead. */
  similar?: Lesson;
}

export type Intake = { ok: true; rule: Rule } | Refusal;

/** The one door through which every lesson comes: the cleaned rule, or every reason to refuse it. */
export function intake(given: unknown, options: IntakeOptions = {}): Intake {
  const parsed = parseRule(given);
  if (Array.isArray(parsed)) return { ok: false, reasons: parsed };
  const rule = withoutHomePaths(parsed, options.userHome);
  const reasons = [...wordingFaults(rule, options), ...triggerFaults(rule)];
  const similar = findSimilar(rule, options.existing ?? []);
  if (similar) {
    const share = Math.round(100 * similarity(rule, similar));
    const status = similar.status === "retired" ? "retired " : "";
    reasons.push(`it is ${share}% similar to the ${status}lesson ${similar.id}, "${similar.summary}"`);
  }
  return reasons.length === 0 ? { ok: true, rule } : { ok: false, reasons, similar };
}
