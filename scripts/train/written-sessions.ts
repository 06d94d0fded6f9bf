import type { Turn } from "../../src/signals/pushback/turn.ts";
import { writtenActs } from "./acts.ts";
import type { PromptLabel } from "./corpus.ts";

export type Label = Pick<PromptLabel, "verdict" | "repeat">;

export interface LabelledSession {
  /** None if it is model-written. */
  owner: string | undefined;
  /** How many examples each of its prompts counts as. */
  weight: number;
  turns: Turn[];
  /** By prompt id. A prompt with no label stays in its session, as the context of the others. */
  labels: Map<string | null, Label | undefined>;
}

const BLANK_TURN: Turn = {
  id: "",
  text: "",
  pasted: null,
  via: "typed",
  opening: null,
  closing: "",
  edits: 0,
  interrupted: false,
  rejected: false,
  reworks: false,
  undoes: false,
  pauseSeconds: 30,
};

/** The verdict on a prompt that is only this act. The acts that are not here are no pushback. */
const ACTS_OF = {
  correction: "told why doubt checks points no stop forbids undo instead meant dislikes annoyed".split(" "),
  failure: "still broken unseen error".split(" "),
};
const REPEATING_ACTS = ["told", "still"];
/** These show that the conversation began elsewhere, so they are pushback even as a session's first prompt. */
const PRESUMING_ACTS = [...REPEATING_ACTS, "points", "no"];

/** Most written sentences are pushback and most real prompts are not, so the harmless ones count for more. */
const WEIGHTS = { none: 1, declines: 2, repeat: 0.4, other: 0.25 };

const WORK: Turn = { ...BLANK_TURN, id: null, text: null, closing: "Done.", edits: 1 };
const QUESTION: Turn = { ...WORK, closing: "Shall I go on?" };

/** Each model-written sentence as a prompt: they supply the plain wordings and the languages that a corpus lacks. */
export function writtenSessions(): LabelledSession[] {
  return writtenActs("person").flatMap(({ act, text }, place) => {
    const verdict = (["correction", "failure"] as const).find((kind) => ACTS_OF[kind].includes(act)) ?? "none";
    const repeat = REPEATING_ACTS.includes(act);
    const labels: LabelledSession["labels"] = new Map([["", { verdict, repeat }]]);
    const harmless = act === "declines" ? WEIGHTS.declines : WEIGHTS.none;
    const weight = verdict === "none" ? harmless : repeat ? WEIGHTS.repeat : WEIGHTS.other;
    const leadUps = [[place % 2 ? WORK : QUESTION], ...(PRESUMING_ACTS.includes(act) ? [[]] : [])];
    return leadUps.map((before) => ({ owner: undefined, weight, labels, turns: [...before, { ...BLANK_TURN, text }] }));
  });
}
