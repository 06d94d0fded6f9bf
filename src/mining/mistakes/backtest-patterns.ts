import { escapeRegExp, memoize } from "es-toolkit";
import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { compileMatcher } from "../../policy/compile-matcher.ts";
import { matchesCall, parseCall } from "../../policy/match-call.ts";
import { proposeCommandPatterns } from "./command-patterns.ts";
import type { Mistake } from "./group.ts";
import { reachOf } from "./reach.ts";

const SAMPLED_CALLS = 40;
const MAX_PATTERNS = 3;

/** A command pattern, and how it would have done. */
export interface Backtested {
  pattern: string;
  /** The failed calls of the mistake that it would have come ahead of. */
  caught: string[];
  /** The calls that were fine and would have been warned too. Beyond the sample, an estimate. */
  fine: number;
}

/** For each mistake, the patterns that would have fired on its failures more often than on calls that were fine. */
export async function backtestPatterns(history: History, mistakes: Mistake[]): Promise<Map<Mistake, Backtested[]>> {
  const callOf = memoize((command: string) => parseCall({ tool: "shell", command, paths: [] }));
  const trials = mistakes.flatMap((mistake) =>
    proposeCommandPatterns(mistake).flatMap(({ pattern, explained }) => {
      const matcher = compileMatcher({ triggers: { commandPatterns: [pattern] } });
      const texts = (matcher.commands[0]?.needs ?? []).filter((choice) => choice.length === 1).flat();
      const fires = (command: string) => matchesCall(matcher, callOf(command));
      const caught = mistake.slips.map(({ failure }) => failure.call).filter(({ text }) => fires(text));
      if (countFamilies(caught) < (explained ? 1 : 2)) return [];
      const word = rarestWord(texts, caught[0]?.text ?? "") ?? mistake.slips[0].command.program;
      return { mistake, pattern, fires, caught: caught.map(({ id }) => id), word, texts };
    }),
  );
  const chosen = new Map<Mistake, Backtested[]>();
  if (trials.length === 0) return chosen;

  const rows = await history.query<{ trial: number; calls: number; latest: string }>("mistakes/fine-calls", {
    trials: trials.map(({ mistake, word, texts }, trial) => ({ trial, word, texts, ...reachOf(mistake) })),
    words: `\\b(?:${[...new Set(trials.map(({ word }) => escapeRegExp(word)))].join("|")})\\b`,
    sample: SAMPLED_CALLS,
  });
  const samples = new Map(rows.map((row) => [row.trial, row]));
  for (const [trial, { mistake, pattern, fires, caught }] of trials.entries()) {
    const earlier = chosen.get(mistake) ?? [];
    const known = new Set(earlier.flatMap((backtested) => backtested.caught));
    if (earlier.length === MAX_PATTERNS || caught.every((id) => known.has(id))) continue;
    const { calls = 0, latest = "[]" } = samples.get(trial) ?? {};
    const fine = fineFirings(JSON.parse(latest), calls, fires, caught.length);
    if (fine <= caught.length) chosen.set(mistake, [...earlier, { pattern, caught, fine }]);
  }
  return chosen;
}

/** Stops counting past the limit, since parsing commands is what takes the time. */
function fineFirings(sample: string[], calls: number, fires: (command: string) => boolean, limit: number): number {
  let firings = 0;
  for (const command of sample) {
    if (fires(command)) firings += calls / sample.length;
    if (firings > limit) break;
  }
  return Math.ceil(firings);
}

/** A whole word that every match holds. The longest is seldom the commonest. */
function rarestWord(texts: string[], example: string): string | undefined {
  const whole = new Set(example.match(/\w+/g));
  const words = texts.flatMap((text) => text.match(/\w+/g) ?? []).filter((word) => whole.has(word));
  return words.sort((a, b) => b.length - a.length)[0];
}
