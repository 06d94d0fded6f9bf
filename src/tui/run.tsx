import { workerSource } from "./data/source.ts";
import { farewell } from "./farewell.ts";
import type { TuiOptions } from "./open-tui.ts";

/** Runs the TUI on this process's terminal. It returns once the terminal is restored and the store is closed. */
export async function runTui(options: TuiOptions): Promise<void> {
  const { openTui } = await inProduction(() => import("./open-tui.ts"));
  const { closed } = openTui(options, process, workerSource(options.store, options.host));
  process.stdout.write(farewell(await closed));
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
