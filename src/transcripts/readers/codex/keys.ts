import { shortId } from "../../../text/short-id.ts";
import { isRandomId, occurrences } from "../../moments/keys.ts";

/** Codex draws its turn ids as UUIDs of version 7. Any other came from an importer or a script, and may recur. */
const OWN_TURN_ID = /^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-/;
/** The form of OpenAI's call ids, for the files from before turns had ids. */
const OWN_CALL_ID = /^call_(?=.*[A-Z])[A-Za-z\d]{24}$/;

export type RolloutKeys = ReturnType<typeof rolloutKeys>;

/** A legacy fork gives its copies new times, so a moment is known by its turn, its text and how often that came before. */
export function rolloutKeys(lineage: string) {
  const count = occurrences();
  const isOwnTurn = (): boolean => OWN_TURN_ID.test(keys.turn ?? "");
  const keys = {
    /** The oldest session whose history this file repeats. */
    lineage,
    turn: undefined as string | undefined,
    inTurn: (text: string) => `${isOwnTurn() ? "" : `${keys.lineage} `}${keys.turn} ${text}`,
    call: (id: string): string =>
      OWN_CALL_ID.test(id) || (isOwnTurn() && isRandomId(id)) ? id : keys.next("call", id),
    /** Each `stream` counts for itself, so a text that is written to two gets the same key in both. */
    next(stream: string, text: string): string {
      const key = shortId(keys.inTurn(text));
      return `${key} ${count(stream + key)}`;
    },
  };
  return keys;
}
