import type { History } from "../../history/history.ts";
import { readFinding } from "../findings.ts";

export const KEPT_TYPING = "kept typing";

/** A request or reminder that the person has typed in two families or more. */
export interface KeptTyping {
  /** The most typical way in which they put it, on one line. It is transcript text, and untrusted. */
  example: string;
  /** An order such as "commit and push": typed often, but nothing that the agent should have known. */
  routine: boolean;
  /** The ids of the prompts that say it, oldest first. A prompt that asks for several things is in several lists. */
  prompts: string[];
}

/** Over the whole history, most prompts first. Join `prompts` to the view of that name to filter, count or date them. */
export async function readKeptTyping(history: History): Promise<KeptTyping[]> {
  return (await readFinding<KeptTyping[]>(history, KEPT_TYPING)) ?? [];
}
