import type { History } from "../../history/history.ts";
import { isStated, statedIn } from "../../lessons/stated.ts";
import type { Study } from "./study.ts";

export async function restatementsIn(history: History): Promise<Study["restatementsOf"]> {
  const prompts = await history.sql<{ id: string; text: string }>("SELECT id, text FROM moments WHERE kind = 'prompt'");
  const stated = prompts.map(({ id, text }) => ({ id, words: statedIn(text) }));
  return (solution) =>
    stated.filter(({ words }) => isStated({ type: "hint", summary: "", solution }, words)).map(({ id }) => id);
}
