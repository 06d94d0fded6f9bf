// The child process in which the TUI's queries and backtests run.
import { messageOf } from "../../text/user-error.ts";
import { localSource } from "./loaders.ts";
import type { Question, Reply } from "./source.ts";

const reply = (message: Reply) => process.send?.(message);

process.on("message", async ({ id, request, store, host, now }: Question) => {
  const source = localSource(store, { ...host, now: () => now });
  try {
    reply({ id, value: await source.load(request, (waiting) => reply({ id, waiting })) });
  } catch (error) {
    reply({ id, error: messageOf(error) });
  }
});

process.on("disconnect", () => process.exit());
// A Ctrl-C in the person's editor reaches the whole process group.
process.on("SIGINT", () => {});
