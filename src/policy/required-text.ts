// One step of a regular expression: an escape, a class, a counted quantifier, or any other character.
const STEP = /\\(?:x\w{2}|u\w{4}|c\w|k<\w+>|\d+|.)|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|./gs;
const LITERAL = /^(?:\\[^\w]|[^\\.^$*+?()[\]{}|])$/;
const MAY_SKIP = /^(?:[*?]|\{\d)/;

/**
 * The longest text that every match of a regular expression contains, or "" if none is certain.
 * Looking for it first spares a hook from compiling hundreds of expressions that cannot match.
 */
export function requiredText(source: string): string {
  const steps = source.match(STEP) ?? [];
  let [longest, run, depth] = ["", "", 0];
  for (const [index, step] of steps.entries()) {
    if (step === "|" && depth === 0) return "";
    if (step === "(") depth++;
    if (step === ")") depth--;
    const certain = depth === 0 && LITERAL.test(step) && !MAY_SKIP.test(steps[index + 1] ?? "");
    run = certain ? run + step.at(-1) : "";
    if (run.length > longest.length) longest = run;
  }
  return longest;
}
