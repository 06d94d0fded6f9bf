import { regroup } from "../../../src/mining/instructions/regroup.ts";
import { shippedModels } from "../../../src/signals/instructions/models.ts";
import { sentenceSignals } from "../../../src/signals/instructions/sentence-signals.ts";

const TASKS = [
  "Build a login page",
  "The cart total is off by one",
  "Paginate the orders table",
  "Why is search slow?",
];

/** Each entry is one family's prompts, typed on a day of their own after a task. The ids are `family.prompt`. */
export function typedIn(families, models = shippedModels()) {
  return families.flatMap((texts, family) =>
    [TASKS[family % TASKS.length], texts].flat().map((text, position) => {
      const opensSession = position === 0;
      return {
        ...{ id: `${family}.${position}`, session: `s${family}`, family: `f${family}`, project: "shop", position },
        ...{ day: family, verdict: "none", opensSession, chars: text.length },
        sentences: sentenceSignals({ text, opensSession }, models),
      };
    }),
  );
}

export const draftsIn = (families, models = shippedModels()) => regroup(typedIn(families, models), models).drafts;

export const instructionsIn = (families, models) =>
  draftsIn(families, models).filter(({ kind }) => kind === "instruction");
