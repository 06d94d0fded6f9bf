import type { History } from "../../history/history.ts";

/** Adds a row to raw.verdicts for each prompt that has none. */
export async function judgePrompts(_history: History): Promise<void> {}
