import { type ActReader, type Acts, clauseWords } from "../../model/acts.ts";
import { clip } from "../../text/clip.ts";
import { type PromptParts, setApart } from "../../text/own-words.ts";
import { words } from "../../text/tokens.ts";
import type { Turn } from "./turn.ts";

export type Speaker = "person" | "agent";
export type ActReaders = Record<Speaker, ActReader>;

/** All that the detector knows of a prompt before it weighs anything. */
export interface Observation {
  turn: Turn;
  /** The start and end of the person's own words. */
  own: string;
  words: Record<Speaker | "pasted", string[]>;
  acts: Record<Speaker, Acts>;
  /** What the prompt looks like and what happened around it, in any language. */
  context: string[];
}

const OWN_CHARS = { head: 400, tail: 150 };
const PASTED_CHARS = 300;
const FEW_WORDS = 12;

export const ownEnds = ({ own }: PromptParts) => clip(own, OWN_CHARS.head, OWN_CHARS.tail);

/** One observation for each prompt of one session. */
export function observe(turns: Turn[], readers: ActReaders): Observation[] {
  return turns.flatMap((turn, place) => {
    if (turn.text === null) return [];
    const parts = setApart(turn.text, { pasted: turn.pasted });
    const own = ownEnds(parts);
    const [person, agent] = [clauseWords(own), clauseWords(turn.opening ?? "")];
    const pasted = words(parts.pasted.slice(0, PASTED_CHARS), { syllables: true });
    return {
      turn,
      own,
      words: { person: joined(person), agent: joined(agent), pasted },
      acts: { person: readers.person.read(person), agent: readers.agent.read(agent) },
      context: contextOf(turn, turns[place - 1], parts, place),
    };
  });
}

// Many times as fast as `flat`.
const joined = (lists: string[][]) => ([] as string[]).concat(...lists);

function contextOf(turn: Turn, before: Turn | undefined, parts: PromptParts, place: number): string[] {
  const { own, pasted, quoted, attached } = parts;
  const context = [`via ${turn.via}`];
  const note = (name: string, holds: unknown) => holds && context.push(name);
  // Each bound that a measure passes is a feature, so that a linear model can bend.
  const steps = (name: string, value: number, bounds: number[]) => {
    for (const bound of bounds) if (value > bound) context.push(`${name} over ${bound}`);
  };
  const length = Buffer.byteLength(own) / 5;
  steps("length", length, [0, 1, 3, 6, 12, 25, 60, 120, 300]);
  steps("edits", turn.edits, [0, 2, 8]);
  note("pasted", pasted);
  note("mostly pasted", pasted && length < FEW_WORDS);
  note("quotes", quoted);
  note("attached", attached);
  note("ends in a question", own.endsWith("?") || own.endsWith("？"));
  note("slash command", own.startsWith("/"));
  note("reworks", turn.reworks);
  note("undoes", turn.undoes);
  note("no answer", turn.opening === null);
  // Being first says more than any other flag, so it counts under two names.
  if (!before) return [...context, "first", "opens the session", ...(pasted ? ["first, pasted"] : [])];

  const gaveCode = before.closing?.includes("```");
  note("interrupted", before.interrupted);
  note("rejected", before.rejected);
  note("no answer before", before.closing === null);
  note("was asked", /[?？]/.test(before.closing ?? ""));
  note("given code", gaveCode);
  note("given code, pasted", gaveCode && pasted);
  steps("edits before", before.edits, [0, 2, 8]);
  steps("pause", turn.pauseSeconds, [5, 20, 60, 300, 1800]);
  steps("place", place, [1, 4, 14]);
  return context;
}
