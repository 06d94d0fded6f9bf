import { plural } from "../text/plural.ts";
import type { Recurrence } from "./effect.ts";

/** "Written down on 8 October, and you still said it 10 times." */
export function headline(began: string, since: string, recurrences: Recurrence[], now: Date): string {
  const date = new Date(since);
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  const opening = `${began} ${date.toLocaleDateString("en-GB", { day: "numeric", month: "long", year })}`;
  const after = recurrences.filter(({ period }) => period === "after");
  const said = after.filter(({ kind }) => kind === "restatement").length;
  const failed = after.length - said;
  const still = [said > 0 && `you still said it ${times(said)}`, failed > 0 && `it still failed ${times(failed)}`];
  return `${opening}, and ${still.filter(Boolean).join(" and ") || "it has not come up since"}.`;
}

function times(count: number): string {
  return count === 1 ? "once" : plural(count, "time");
}
