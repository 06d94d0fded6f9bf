import { BLANK_TURN } from "../../../scripts/train/written.ts";
import { decide, weigh } from "../../../src/signals/pushback/detect.ts";
import { loadModel } from "../../../src/signals/pushback/model.ts";
import { observe } from "../../../src/signals/pushback/observe.ts";
import weights from "../../../src/signals/pushback/weights.json" with { type: "json" };

const model = loadModel(weights);

/** The judgement on each turn of a session. A turn is a prompt's text, or some of a Turn's fields. */
export function judgeAll(...turns) {
  const whole = turns.map((turn) => ({
    ...BLANK_TURN,
    pauseSeconds: 30,
    ...(typeof turn === "string" ? { text: turn } : turn),
  }));
  return Array.from(weigh(observe(whole), model.pushback), (weighed) => decide(weighed, model));
}

export const judgeLast = (...turns) => judgeAll(...turns).at(-1);

export const WORK = { text: "add a footer to the page", summary: "Done.", closing: "Done.", edits: 1 };
