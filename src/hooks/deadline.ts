import { Script } from "node:vm";

const SLOT = "toldyouTimedWork";

/** Runs `work`, and throws once it has taken too long. No timer can do this: a regular expression never yields. */
export function withDeadline<Result>(milliseconds: number, work: () => Result): Result {
  Object.assign(globalThis, { [SLOT]: work });
  return new Script(`${SLOT}()`).runInThisContext({ timeout: milliseconds, displayErrors: false });
}
