import type { Needs } from "./matcher.ts";

// One step of a regular expression: an escape, a class, a counted quantifier, or any other character.
const STEP = /\\(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|c[A-Za-z]|k<\w+>|\d+|.)|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|./gs;
const LITERAL = /^(?:\\[^\w]|[^\\.^$*+?()[\]{}|])$/;
const MAY_SKIP = /^(?:[*?]|\{\d)/;

/** For each alternative of a regular expression, the texts that all its matches contain, the longest first. */
export function requiredText(source: string): Needs {
  const steps = source.match(STEP) ?? [];
  const alternatives: Needs = [];
  let runs = [""];
  let depth = 0;
  for (const [index, step] of steps.entries()) {
    if (step === "(") depth++;
    if (step === ")") depth--;
    if (depth === 0 && step === "|") {
      alternatives.push(runs);
      runs = [""];
    } else if (depth === 0 && LITERAL.test(step) && !MAY_SKIP.test(steps[index + 1] ?? "")) {
      runs.push(`${runs.pop()}${step.at(-1)}`);
    } else runs.push("");
  }
  return [...alternatives, runs].map((texts) => texts.filter(Boolean).sort((one, other) => other.length - one.length));
}
