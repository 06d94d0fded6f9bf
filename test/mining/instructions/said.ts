import weights from "../../../src/mining/instructions/cluster/weights.json";
import { findInstructions } from "../../../src/mining/instructions/find-instructions.ts";
import { readRequests } from "../../../src/mining/instructions/requests.ts";

const TASKS = [
  "Build a login page",
  "The cart total is off by one",
  "Paginate the orders table",
  "Why is search slow?",
];

/** Each entry is one family's prompts, typed on one day after a task of its own. The ids are `family.prompt`. */
export function saidIn(families) {
  return families
    .flatMap((texts, family) =>
      [TASKS[family % TASKS.length], texts].flat().map((text, position) => ({
        ...{ text, position, id: `${family}.${position}`, session: `s${family}`, family: `f${family}` },
        ...{ project: "shop", verdict: "none", afterWork: position > 0, lastReply: "" },
      })),
    )
    .map((prompt, order) => ({ ...prompt, day: order / 1000 }));
}

export const instructionsIn = (families) => findInstructions(readRequests(saidIn(families)), weights, new Set());

export const evidenceOf = ({ occurrences }) => occurrences.map(({ id }) => id);
