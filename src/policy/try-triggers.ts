// Whether a trigger can ever fire is found by trying it: an event is built from it, and given to the real matcher.
import { type AST, RegExpParser } from "@eslint-community/regexpp";
import { labelledTriggers, type Rule, TRIGGER_KINDS, type Triggers } from "../lessons/lesson.ts";
import { usualTriggers } from "../lessons/trigger-forms.ts";
import { compileMatcher } from "./compile-matcher.ts";
import { matchesCall, parseCall } from "./match-call.ts";
import { matchesFailure, parseOutput } from "./match-failure.ts";
import { matchesPrompt, parsePrompt } from "./match-prompt.ts";
import type { Pattern } from "./matcher.ts";

const MAX_EXAMPLES = 48;
const MAX_REPEATS = 200;
const PRINTABLE = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
const FILLERS = ["x", "1", " ", "X", ...PRINTABLE, "\n"];
const FILE_TOOLS = ["read", "write", "edit", "search", "shell"];
/** What examples are not built for, so that the lack of one proves nothing. */
const UNPREDICTABLE = /\(\?<?[=!]|\\[1-9k]/;

export interface DeadTrigger {
  kind: keyof Triggers;
  /** A sentence that names the trigger. */
  why: string;
}

/** The triggers of a rule that no event can match, and the kinds of those that one can. */
export function tryTriggers(rule: Pick<Rule, "triggers">): { dead: DeadTrigger[]; live: (keyof Triggers)[] } {
  const triggers = usualTriggers(rule.triggers);
  const { toolNames = [], commandPatterns, pathPatterns } = triggers;
  const dead: DeadTrigger[] = [];
  const live = new Set<keyof Triggers>();
  for (const kind of TRIGGER_KINDS) {
    // Beside commands or paths, tools only narrow them.
    if (kind === "toolNames" && (commandPatterns || pathPatterns)) continue;
    for (const trigger of triggers[kind] ?? []) {
      const fault = faultOf(kind, trigger, toolNames);
      const label = labelledTriggers({ [kind]: [trigger] })[0]?.[0];
      if (fault) dead.push({ kind, why: `the ${label} trigger "${trigger}" ${fault}` });
      else live.add(kind);
    }
  }
  return { dead, live: [...live] };
}

function faultOf(kind: keyof Triggers, trigger: string, tools: string[]): string | undefined {
  let matcher: ReturnType<typeof compileMatcher>;
  try {
    matcher = compileMatcher({ triggers: { [kind]: [trigger] } });
  } catch {
    return "is not valid";
  }
  const onlyTools = `is narrowed to the tool ${tools.join(" or ")}, which`;
  switch (kind) {
    case "commandPatterns": {
      if (tools.length > 0 && !tools.includes("shell")) return `${onlyTools} runs no command`;
      const runs = (command: string) => matchesCall(matcher, parseCall({ tool: "shell", command, paths: [] }));
      const inLine = (text: string) => [text, `x ${text}`, `${text}x`, `x ${text} x`, `x${text}x`].some(runs);
      return matcher.commands.some((pattern) => canMatch(pattern, inLine)) ? undefined : "matches no command";
    }
    case "errorPatterns": {
      const fails = (text: string) => [text, `x${text}x`].some((one) => matchesFailure(matcher, parseOutput(one)));
      return matcher.errors.some((pattern) => canMatch(pattern, fails)) ? undefined : "matches no text";
    }
    case "pathPatterns":
      if (tools.length > 0 && tools.every((tool) => !FILE_TOOLS.includes(tool) && !tool.includes("_"))) {
        return `${onlyTools} opens no file`;
      }
      return /(?:^|\/)\.\.(?:\/|$)|.\/\.\/|^\.\/?$/.test(trigger)
        ? "matches no file: paths have no . or .."
        : undefined;
    case "toolNames":
      return undefined;
    case "keywords":
      return matchesPrompt(matcher, parsePrompt(trigger)) ? undefined : "has no letter or digit";
  }
}

function canMatch({ source }: Pattern, fires: (text: string) => boolean): boolean {
  return UNPREDICTABLE.test(source) || examplesOf(new RegExpParser().parsePattern(source)).some(fires);
}

/** Texts in the shape of a pattern. Assertions are ignored, so some of them may not match it. */
function examplesOf(node: AST.Pattern | AST.Alternative | AST.Element): string[] {
  switch (node.type) {
    case "Pattern":
    case "Group":
    case "CapturingGroup":
      return thinned(node.alternatives.flatMap(examplesOf));
    case "Alternative":
      return node.elements.reduce(
        (starts, element) => thinned(examplesOf(element).flatMap((end) => starts.map((start) => start + end))),
        [""],
      );
    case "Quantifier": {
      const counts = [...new Set([Math.max(node.min, 1), node.min])].filter((count) => count <= node.max);
      return counts.flatMap((count) => examplesOf(node.element).map((one) => one.repeat(Math.min(count, MAX_REPEATS))));
    }
    case "Character":
      return [String.fromCharCode(node.value)];
    case "CharacterSet":
    case "CharacterClass": {
      const members = node.type === "CharacterClass" ? [...node.raw] : [];
      const takes = new RegExp(node.raw);
      const taken = [...FILLERS, ...members].filter((character) => takes.test(character));
      return [...new Set([...taken.slice(0, 1), ...taken.filter((character) => character === " ")])];
    }
    default:
      return [""];
  }
}

/** An even sample, so that every choice in a long pattern is still tried somewhere. */
function thinned(texts: string[]): string[] {
  if (texts.length <= MAX_EXAMPLES) return texts;
  const step = Math.ceil(texts.length / MAX_EXAMPLES) | 1;
  return texts.filter((_, index) => index % step === 0);
}
