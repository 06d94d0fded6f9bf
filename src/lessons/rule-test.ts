import type { Triggers } from "./lesson.ts";

/** How to tell from tool calls whether a written rule was broken. Only command, path and tool triggers count. */
export interface RuleTest {
  /** The calls that break it. Empty if no call can show that. */
  forbids: Triggers;
  /** The calls at which it was followed, and could have been broken. */
  keeps: Triggers;
  /** For "run the tests before committing": a forbidden call is fine once this has run. */
  first?: Triggers;
  /** The rule has a condition that calls do not show, such as "unless asked", so a match may be fine. */
  conditional?: boolean;
  /** The rule asks for more than this tests, so passing it does not show that the rule was kept. */
  partial?: boolean;
  /** It bans `grep` or `cat` as a way to look at files, so filtering a pipe or writing a file is fine. */
  onFiles?: boolean;
}
