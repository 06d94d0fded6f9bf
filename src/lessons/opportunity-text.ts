import { UsageError } from "../text/user-error.ts";
import { labelledTriggers, TRIGGER_KINDS, TRIGGER_LABELS, type Triggers } from "./lesson.ts";

/** Reads `command:REGEX`, `path:GLOB` and their like, or `prompts`. Undefined for `auto`: derive it from the rule. */
export function parseOpportunity(parts: string[]): Triggers | undefined {
  if (parts.join() === "auto") return undefined;
  const opportunity: Triggers = {};
  if (parts.join() === "prompts") return opportunity;
  for (const part of parts) {
    const [, label, value] = /^(\w+):(.+)$/s.exec(part) ?? [];
    const kind = TRIGGER_KINDS.find((one) => TRIGGER_LABELS[one] === label);
    if (!kind || !value) {
      throw new UsageError(
        `cannot read "${part}" as a chance to break the lesson.\nGive auto, prompts, or any of command:REGEX, path:GLOB, tool:NAME, error:REGEX and keyword:WORD.`,
      );
    }
    opportunity[kind] = [...(opportunity[kind] ?? []), value];
  }
  return opportunity;
}

export function describeOpportunity(opportunity: Triggers): string {
  const parts = labelledTriggers(opportunity).map((field) => field.join(":"));
  if (parts.join() === "tool:shell") return "every shell command";
  return parts.length === 0 ? "every prompt" : `each match of ${parts.join(", ")}`;
}
