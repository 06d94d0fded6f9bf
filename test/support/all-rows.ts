import { readQueue } from "../../src/queue/queue.ts";
import { readHistory } from "../../src/scan/derive/current.ts";

const VIEWS = "sessions family_links prompts automated messages tool_calls interrupts skill_loads usage broken_lines";

/** All that a person can see in a store, with the sandbox's own path taken out, for comparing two stores. */
export async function allRows({ store, home }, transcripts = home) {
  const rows = await readHistory(store, async (history) => {
    const views = VIEWS.split(" ").map(async (view) => [view, await history.sql(`FROM ${view} ORDER BY ALL`)]);
    return {
      ...Object.fromEntries(await Promise.all(views)),
      candidates: (await readQueue(history, store)).candidates,
    };
  });
  return JSON.parse(JSON.stringify(rows).replaceAll(transcripts, ""));
}
