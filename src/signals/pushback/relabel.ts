import type { History } from "../../history/history.ts";
import type { Store } from "../../home/home.ts";
import { type Entry, type Relabel, record } from "../../lessons/journal.ts";
import { UsageError, UserError } from "../../text/user-error.ts";

export interface LabelledPrompt extends Relabel {
  id: string;
  text: string;
}

/** The one prompt whose id starts with `prefix`. */
export async function findPrompt(history: History, prefix: string): Promise<LabelledPrompt> {
  const [found, another] = await history.query<LabelledPrompt>("pushback/find-prompt", { prefix });
  if (!found) throw new UserError(`no prompt has the id ${JSON.stringify(prefix)}.\nSee the ids with: toldyou prompts`);
  if (another) throw new UserError(`several prompts have an id that starts with ${prefix}.\nGive more of it.`);
  return found;
}

/** Records the person's own verdict, which outlasts every scan and detector. The next `readHistory` shows it. */
export function relabel(store: Store, prompt: string, { verdict, repeat }: Relabel, now: Date): Entry {
  if (repeat && verdict === "none") {
    throw new UsageError("only pushback can be a repeat.\nLeave out --repeat, or give correction or failure.");
  }
  return record(store, { action: "relabel", prompt, verdict, repeat }, now);
}
