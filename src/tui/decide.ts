import type { Host, Store } from "../home/home.ts";
import { markEvidence } from "../lessons/evidence-marks.ts";
import { readDecisions } from "../lessons/journal.ts";
import {
  acceptLesson,
  editLesson,
  hideCandidate,
  keepLesson,
  mergeIntoLesson,
  putOffCandidate,
  restoreLesson,
  retireLesson,
} from "../lessons/operations.ts";
import { writeCommand } from "../queue/save-command.ts";
import { acceptRule } from "../rules/accept-rule.ts";
import { thisProgram } from "../setup/hooks/this-program.ts";
import { reachFinder, WAITS_FOR_HOOKS, waitsForHooks } from "../setup/lesson-reach.ts";
import { relabel } from "../signals/pushback/relabel.ts";
import { homeAsTilde } from "../text/home-as-tilde.ts";
import type { Choice } from "./state/action.ts";
import { isReworded } from "./state/draft.ts";
import type { Done, Draft } from "./state/state.ts";

const STANDINGS = {
  keep: ["Kept", keepLesson],
  retire: ["Retired", retireLesson],
  restore: ["Restored", restoreLesson],
} as const;

/** Writes a choice to the journal. It is on disk when this returns, and this throws if it was refused. */
export function carryOut(store: Store, choice: Choice, host: Host): Done {
  switch (choice.verb) {
    case "save":
      return withWarning(store, saveDraft(store, choice.draft, host), host);
    case "hide": {
      const { candidate } = choice;
      return {
        entry: hideCandidate(store, candidate.basis, host).id,
        verb: "Hid",
        what: candidate.rule.summary,
        candidate,
      };
    }
    case "later": {
      const { candidate } = choice;
      const { id } = putOffCandidate(store, candidate.basis, host);
      return { entry: id, verb: "Put off", what: candidate.rule.summary, candidate };
    }
    case "command": {
      const { candidate } = choice;
      if (!candidate.command) throw new Error("This candidate is no command.");
      const { entry, files } = writeCommand(store, candidate, candidate.command, host);
      const what = files.map(({ usage, file }) => `${usage} in ${homeAsTilde(file, host.userHome)}`).join(", ");
      return { entry, verb: "Wrote", what, candidate, files };
    }
    case "mark": {
      const { of, beside, moment, text } = choice.evidence;
      const { id } = markEvidence(store, { of, beside, moment, counts: choice.counts }, host.now());
      return { entry: id, verb: choice.counts ? "Confirmed" : "Took out", what: text };
    }
    case "merge": {
      const { candidate, lesson } = choice;
      const { id } = mergeIntoLesson(store, lesson.id, candidate.basis, host);
      return { entry: id, verb: "Merged", what: lesson.summary, candidate };
    }
    case "relabel": {
      const { prompt, label } = choice;
      const { id } = relabel(store, prompt, label, host.now());
      const what = `${label.verdict === "none" ? "not a correction" : label.verdict}${label.repeat ? ", a repeat" : ""}`;
      return { entry: id, verb: "Relabelled", what };
    }
    default: {
      const [verb, change] = STANDINGS[choice.verb];
      return { entry: change(store, choice.lesson.id, host).id, verb, what: choice.lesson.summary };
    }
  }
}

type Saved = Done & { lesson: string };

function withWarning(store: Store, { lesson: id, ...done }: Saved, host: Host): Done {
  const decisions = readDecisions(store);
  const lesson = decisions.lessons.find((one) => one.id === id);
  const reach = lesson && reachFinder({ host, store, program: thisProgram() }, decisions)(lesson);
  return reach && waitsForHooks(reach) ? { ...done, warning: WAITS_FOR_HOOKS } : done;
}

function saveDraft(store: Store, draft: Draft, host: Host): Saved {
  const { of, rule } = draft;
  if ("lesson" in of) {
    const { id } = editLesson(store, of.lesson, { opportunity: undefined, ...rule }, host);
    return { entry: id, lesson: of.lesson, verb: "Saved", what: rule.summary };
  }
  if ("written" in of) {
    const { id, lesson } = acceptRule(store, of.written, rule, host);
    return { entry: id, lesson, verb: "Saved", what: rule.summary };
  }
  if ("own" in of) {
    const { ids, basis } = of.own;
    const how = {
      origin: ids.length > 0 ? "mined" : "manual",
      basis: basis.moments.length > 0 ? { ...basis, summary: rule.summary } : undefined,
      edited: isReworded(draft),
    } as const;
    const { id, lesson } = acceptLesson(store, rule, how, host);
    return { entry: id, lesson, verb: "Added", what: rule.summary };
  }
  const { candidate } = of;
  const { id, lesson } = acceptLesson(
    store,
    rule,
    { origin: "mined", basis: candidate.basis, edited: isReworded(draft) },
    host,
  );
  return { entry: id, lesson, verb: "Accepted", what: rule.summary, candidate };
}
