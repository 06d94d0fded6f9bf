import { workerSource } from "./data/source.ts";
import { farewell } from "./farewell.ts";
import type { TuiOptions } from "./open-tui.ts";

/** Runs the TUI on this process's terminal. It returns once the terminal is restored and the store is closed. */
export async function runTui(options: TuiOptions): Promise<void> {
  const { openTui } = await inProduction(() => import("./open-tui.ts"));
  const { closed } = openTui(options, process, workerSource(options.store, options.host));
  process.stdout.write(farewell(await closed));
}

// React's other build is much slower, and where CI is set Ink draws nothing until it exits.
const WHILE_LOADING = { NODE_ENV: "production", CI: "0", CONTINUOUS_INTEGRATION: "0" };

/** React and Ink read these variables as they load. The person's editor must not inherit them. */
export async function inProduction<Loaded>(load: () => Promise<Loaded>): Promise<Loaded> {
  const before = { ...process.env };
  Object.assign(process.env, WHILE_LOADING);
  try {
    return await load();
  } finally {
    for (const name of Object.keys(WHILE_LOADING)) delete process.env[name];
    Object.assign(process.env, before);
  }
}
