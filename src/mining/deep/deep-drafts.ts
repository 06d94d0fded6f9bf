import { meanBy, partition, uniq } from "es-toolkit";
import { countFamilies } from "../../history/families/count-families.ts";
import type { History } from "../../history/history.ts";
import { findMoments, type StoredMoment } from "../../history/moments.ts";
import { ruleOf } from "../../lessons/lesson.ts";
import { type PlacedFailure, readFailures } from "../../signals/failures/read-failures.ts";
import { plural } from "../../text/plural.ts";
import type { Draft, Dropped, Finding } from "../draft.ts";
import { chooseTriggers } from "../instructions/triggers/choose-triggers.ts";
import { oldestFirst } from "../mistakes/group.ts";
import { draftMistake } from "../mistakes/mine-mistakes.ts";
import type { DeepReading, MergedNote } from "./notes.ts";
import { takeOver } from "./take-over.ts";

/** A model's first rule, and how much less each later one is trusted. */
const SCORE = { best: 0.95, step: 0.01, least: 0.6 };
/** A model likes to make a rule of probes and guessed paths. The offline judge of failures knows those well. */
const LEAST_AVOIDABLE = 0.35;

/** Tier 4: the rules of earlier deep scans, checked against the history as it is now, beside what they leave of `offline`. */
export async function withDeepDrafts(history: History, reading: DeepReading, offline: Finding): Promise<Finding> {
  const rules = reading.notes.filter(({ kind }) => kind === "rule");
  if (rules.length === 0 && reading.closelyRead.size === 0) return offline;
  const ids = [...rules.flatMap(({ moments }) => moments), ...offline.drafts.flatMap(({ evidence }) => evidence)];
  const stored = new Map((await findMoments(history, uniq(ids))).map((moment) => [moment.id, moment]));
  const lookUp = (some: string[]) => some.flatMap((id) => stored.get(id) ?? []);

  const proposed = rules.flatMap((note) => proposalOf(note, lookUp(note.moments)));
  const { proposals, left } = takeOver(proposed, offline.drafts, (some) => countFamilies(lookUp(some)));
  const [mistakes, instructions] = partition(proposals, ({ about }) => about === "mistake");
  const failures = new Map((mistakes.length > 0 ? await readFailures(history) : []).map((one) => [one.id, one]));
  const subjects = instructions.map(({ note, evidence }) => ({ rule: note.solution || note.summary, evidence }));
  const timings = await chooseTriggers(history, subjects, "deep triggers");

  // The offline tier guesses from words. Where a model has read the same prompts and seen no rule, there is none.
  const [overruled, kept] = partition(
    left,
    ({ kind, evidence }) => kind === "instruction" && evidence.every((id) => reading.closelyRead.has(id)),
  );
  const drafts = [
    ...instructions.map(({ note, evidence }, at): Draft => {
      const { why = [], ...timing } = timings[at] ?? {};
      const said = `said ${plural(evidence.length, "time")} in ${plural(countFamilies(lookUp(evidence)), "conversation")}`;
      return draftOf(note, { rule: timing, evidence, why: [said].concat(why) });
    }),
    ...mistakes.flatMap(({ note, evidence }) =>
      mistakeDraft(
        note,
        evidence.flatMap((id) => failures.get(id) ?? []),
      ),
    ),
  ];
  const given = [...overruled, ...proposals].flatMap(({ evidence }) => evidence);
  const claimed = new Set(drafts.flatMap(({ evidence }) => evidence));
  const dropped = given.flatMap((moment): Dropped[] =>
    claimed.has(moment) ? [] : [{ moment, reason: "task-specific" }],
  );
  return { drafts: [...drafts, ...kept], dropped: [...offline.dropped, ...dropped] };
}

/** A rule cites prompts or failed commands. Of one that cites both, the fewer are left out. */
function proposalOf(note: MergedNote, moments: StoredMoment[]) {
  const [prompts, calls] = partition(moments, ({ kind }) => kind === "prompt");
  const [about, cited] =
    calls.length > prompts.length ? (["mistake", calls] as const) : (["instruction", prompts] as const);
  return cited.length > 0 ? [{ note, about, evidence: cited.map(({ id }) => id) }] : [];
}

/** The model's words, with the triggers, fixes and cost that its failures show. */
function mistakeDraft(note: MergedNote, failures: PlacedFailure[]): Draft[] {
  if (meanBy(failures, ({ avoidable }) => avoidable) < LEAST_AVOIDABLE) return [];
  const { drafts } = draftMistake({ signature: note.signature, chance: 1, failures: failures.sort(oldestFirst) });
  return drafts.map((offline) => draftOf(note, offline));
}

function draftOf(
  note: MergedNote,
  facts: Omit<Draft, "kind" | "rule" | "signature" | "score"> & { rule: Partial<Draft["rule"]> },
): Draft {
  const { summary, problem, solution, signature, model, rank, same } = note;
  const isWritten = same.some((key) => key.startsWith("written:"));
  return {
    ...facts,
    kind: "deep",
    rule: ruleOf({ ...facts.rule, summary, problem: problem || summary, solution: solution || summary }),
    signature,
    same,
    score: Math.max(SCORE.least, SCORE.best - rank * SCORE.step),
    why: [...facts.why, `proposed by ${model}`, ...(isWritten ? ["an instruction file says so already"] : [])],
  };
}
