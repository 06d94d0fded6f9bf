import { groupBy } from "../text/group-by.ts";
import type { State } from "./state/state.ts";

/** What stays in the terminal afterwards. Empty, if nothing was decided. */
export function farewell({ done, throwAway }: State): string {
  if (done.length === 0) return "";
  const verbs = groupBy(done, ({ verb }) => verb);
  const counts = Array.from(
    verbs,
    ([verb, { length }], index) => `${index === 0 ? verb : verb.toLowerCase()} ${length}`,
  );
  if (throwAway) return `${counts.join(", ")}. None of it was kept: run \`toldyou\` alone for your own store.\n`;
  if (done.some(({ warning }) => warning))
    return `${counts.join(", ")}. Your lessons reach no agent until you run \`toldyou hooks install\`.\n`;
  const next =
    verbs.has("Accepted") || verbs.has("Added")
      ? " Lessons reach your agents through hooks: see `toldyou hooks status`."
      : "";
  return `${counts.join(", ")}.${next}\n`;
}
