import { shortId } from "../../../text/short-id.ts";
import { occurrences, uniqueId } from "../../moments/keys.ts";

export type RolloutKeys = ReturnType<typeof rolloutKeys>;

/** A legacy fork gives its copies new times, so a moment is known by its turn, its text and how often that came before. */
export function rolloutKeys(lineage: string) {
  const count = occurrences();
  const keys = {
    /** The oldest session whose history this file repeats. */
    lineage,
    turn: undefined as string | undefined,
    inTurn: (text: string) => `${uniqueId(keys.turn, keys.lineage)} ${text}`,
    /** Each `stream` counts for itself, so a text that is written to two gets the same key in both. */
    next(stream: string, text: string): string {
      const key = shortId(keys.inTurn(text));
      return `${key} ${count(stream + key)}`;
    },
  };
  return keys;
}
