import { workerSource } from "./data/source.ts";
import { farewell } from "./farewell.ts";
import type { TuiOptions } from "./open-tui.ts";

const ENDING_SIGNALS = ["SIGTERM", "SIGHUP"] as const;

/** Runs the TUI on this process's terminal. It returns once the terminal is restored and the store is closed. */
export async function runTui(options: TuiOptions): Promise<void> {
  const { openTui } = await inProduction(() => import("./open-tui.ts"));
  const { session, closed } = openTui(options, process, workerSource(options.store, options.host));
  const quit = () => session.stop();
  for (const signal of ENDING_SIGNALS) process.on(signal, quit);
  try {
    process.stdout.write(farewell(await closed));
  } finally {
    for (const signal of ENDING_SIGNALS) process.off(signal, quit);
  }
}

/** React chooses its build as it loads, and the other is much slower. The person's editor must not inherit this. */
export async function inProduction<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
  const { NODE_ENV } = process.env;
  process.env.NODE_ENV = "production";
  try {
    return await load();
  } finally {
    if (NODE_ENV === undefined) delete process.env.NODE_ENV;
    else process.env.NODE_ENV = NODE_ENV;
  }
}
