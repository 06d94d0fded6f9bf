// The child process in which the TUI's queries and backtests run, or its requests to a model.
import { messageOf } from "../../text/user-error.ts";
import { localSource } from "./loaders.ts";
import type { Question, Reply, Source } from "./source.ts";

const reply = (message: Reply) => process.connected && process.send?.(message);
let job: { source: Source; result: Promise<unknown> } | undefined;

process.on("message", async ({ id, request, store, host, now }: Question) => {
  const onWait = (waiting: string) => reply({ id, waiting });
  try {
    if ("job" in request) {
      const source = localSource(store, { ...host, now: () => new Date() });
      job = { source, result: source.askModel(request, onWait) };
      reply({ id, value: await job.result });
    } else reply({ id, value: await localSource(store, { ...host, now: () => now }).load(request, onWait) });
  } catch (error) {
    reply({ id, error: messageOf(error) });
  }
});

async function leave(): Promise<void> {
  await Promise.allSettled([job?.source.close(), job?.result]);
  process.exit();
}

process.on("disconnect", leave).on("SIGTERM", leave);
// A Ctrl-C in the person's editor reaches the whole process group.
process.on("SIGINT", () => {});
