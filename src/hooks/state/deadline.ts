import { Script } from "node:vm";

// A guard that passes it denies the call, well before the client's own timeout would let the call through.
export const DEADLINE_MS = 2_000;
const SLOT = "toldyouTimedWork";

/** Runs `work`, and throws once it has taken too long. No timer can do this: a regular expression never yields. */
export function withDeadline<Result>(work: () => Result): Result {
  Object.assign(globalThis, { [SLOT]: work });
  return new Script(`${SLOT}()`).runInThisContext({ timeout: DEADLINE_MS, displayErrors: false });
}
