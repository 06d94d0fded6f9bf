import { readHistory } from "../../mining/current.ts";
import { readQueue } from "../../mining/queue/queue.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("candidates")
    .option("--json")
    .action(async () => {
      context.printJson((await readHistory(context.store, (history) => readQueue(history, context.store))).candidates);
    });
};
