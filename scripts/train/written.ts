import { readFileSync } from "node:fs";
import type { Verdict } from "../../src/history/moments.ts";
import type { Features } from "../../src/signals/pushback/linear.ts";
import { observe } from "../../src/signals/pushback/observe.ts";
import type { Turn } from "../../src/signals/pushback/turn.ts";

export const BLANK_TURN: Turn = {
  id: "",
  text: "",
  via: "typed",
  opening: null,
  summary: "",
  closing: "",
  edits: 0,
  interrupted: false,
  rejected: false,
  reworks: false,
  undoes: false,
  pauseSeconds: 0,
};

/** The model-written prompts in examples/, which supply the plain wordings and the languages that a corpus lacks. */
export function writtenExamples(): { features: Features; verdict: Verdict }[] {
  return (["correction", "failure", "none"] as const).flatMap((verdict) => {
    const lines = readFileSync(new URL(`examples/${verdict}.txt`, import.meta.url), "utf8").split(/\r?\n/);
    const prompts = lines.filter((line) => line && !line.startsWith("#"));
    return prompts.map((text, index) => {
      // The surroundings vary, so that the verdict is learned from the words and not from them.
      const work = (step: number) => ({ edits: [0, 0, 1, 3][step % 4] ?? 0 });
      const pauseSeconds = [10, 40, 200][index % 3] ?? 0;
      const [, observed] = observe([
        { ...BLANK_TURN, ...work(index) },
        { ...BLANK_TURN, ...work(index >> 2), pauseSeconds, text },
      ]);
      return { features: observed?.features ?? {}, verdict };
    });
  });
}
