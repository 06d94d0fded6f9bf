import { stem, words } from "../../text/tokens.ts";

const MAX_SEARCHED_CHARS = 4_000;
const CLAUSE_START = /(?<=[.,;:!?] |[\n。，；！？])(?=\S)/;

const stemsOf = (text: string) => new Set(words(text).map(stem));

/** A prompt from the clause that is most like the topic: a reminder often ends a prompt, and a row shows only a start. */
export function passageAbout(topic: string, prompt: string): string {
  const wanted = stemsOf(topic);
  const clauses = prompt.slice(0, MAX_SEARCHED_CHARS).split(CLAUSE_START);
  // Counted in letters, so that "the" and "to" weigh little.
  const shared = clauses.map((clause) => [...stemsOf(clause)].filter((word) => wanted.has(word)).join("").length);
  const best = shared.indexOf(Math.max(...shared));
  return (best > 0 ? "…" : "") + clauses.slice(best).join("");
}
