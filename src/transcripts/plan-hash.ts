import { shortId } from "../text/short-id.ts";

const PLAN_CHARS = 300;

/** Recognises a plan in the session that it is handed to, where other text may follow it. */
export function planHashes(plan: string): string[] {
  const opening = plan
    .slice(0, PLAN_CHARS * 4)
    .replace(/\s+/g, " ")
    .trim();
  const beforeNotes = opening.split(" If you need specific details")[0] ?? "";
  return beforeNotes.length < 40 ? [] : [shortId(beforeNotes.slice(0, PLAN_CHARS))];
}
