import { type AST, RegExpParser, visitRegExpAST } from "@eslint-community/regexpp";
import { isSafePattern } from "redos-detector";
import { messageOf } from "../text/user-error.ts";

const MAX_WILDCARDS = 3;
const MAX_RIVALS_IN_A_ROW = 3;
const MAX_DETECTOR_STEPS = 3_000;
const SAMPLE_CHARACTERS = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));

/** Why a regular expression cannot be used: it is invalid, or it can run away. */
export function patternFault(pattern: string): string | undefined {
  try {
    new RegExp(pattern);
    return runawayCause(new RegExpParser().parsePattern(pattern));
  } catch (error) {
    return `is not a valid regular expression (${messageOf(error).split(": ").at(-1)})`;
  }
}

// The detector alone is slow, and refuses everyday patterns such as `git.*push.*--force`. So it judges only
// repeated groups, where exponential time comes from, and steep polynomial time is told by shape.
function runawayCause(pattern: AST.Pattern): string | undefined {
  const causes: (string | undefined)[] = [];
  visitRegExpAST(pattern, {
    onQuantifierEnter: (repeat) => causes.push(ambiguousGroup(repeat)),
    onAlternativeEnter: ({ elements }) => causes.push(rivalRepeats(elements.flatMap(ungrouped))),
  });
  const cause = causes.find(Boolean);
  return cause && `can run away: ${cause}`;
}

function ambiguousGroup({ element, max, raw }: AST.Quantifier): string | undefined {
  if (max > 1 && element.type === "Backreference") return `${raw} repeats a backreference`;
  if (max <= 1 || !("alternatives" in element)) return undefined;
  const { safe } = isSafePattern(`^${element.raw}*$`, { caseInsensitive: true, maxSteps: MAX_DETECTOR_STEPS });
  return safe ? undefined : `${raw} can match the same text in many ways`;
}

function ungrouped(element: AST.Element): AST.Element[] {
  const plainGroup = element.type === "Group" || element.type === "CapturingGroup";
  if (!plainGroup || element.alternatives.length > 1) return [element];
  return element.alternatives.flatMap(({ elements }) => elements.flatMap(ungrouped));
}

function rivalRepeats(elements: AST.Element[]): string | undefined {
  const repeats = elements.map(repeatOf);
  if (repeats.slice(0, -1).filter((repeat) => repeat?.wildcard).length > MAX_WILDCARDS) {
    return `it has more than ${MAX_WILDCARDS} wildcards`;
  }
  for (const [index, repeat] of repeats.entries()) {
    const next = repeats[index + 1];
    if (!repeat || !next) continue;
    const row = repeats.slice(index, index + MAX_RIVALS_IN_A_ROW + 1);
    const crowded =
      row.length > MAX_RIVALS_IN_A_ROW &&
      repeat.takes.some((character) => row.every((rival) => rival?.takes.includes(character)));
    const alike = (repeat.wildcard && next.wildcard) || repeat.takes.join() === next.takes.join();
    if (crowded || (repeat.endless && next.endless && alike && repeat.takes.length > 0)) {
      return `${repeat.raw} and ${next.raw} compete for the same characters`;
    }
  }
  return undefined;
}

/** A varying number of one character or class. */
function repeatOf(element: AST.Element) {
  if (element.type !== "Quantifier" || element.min === element.max) return undefined;
  if (!element.element.type.startsWith("Character")) return undefined;
  const one = new RegExp(element.element.raw);
  const endless = element.max === Number.POSITIVE_INFINITY;
  const takes = SAMPLE_CHARACTERS.filter((character) => one.test(character));
  return { raw: element.raw, takes, endless, wildcard: endless && one.test(" ") && one.test("e") };
}
