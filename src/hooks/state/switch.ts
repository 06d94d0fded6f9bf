import { existsSync, rmSync } from "node:fs";
import type { Env, Store } from "../../home/home.ts";
import { hookFile, writePrivate } from "./files.ts";

/** What has turned the hooks off, if anything. */
export function switchedOff(store: Store, env: Env): "TOLDYOU_OFF" | "paused" | undefined {
  if (env.TOLDYOU_OFF && env.TOLDYOU_OFF !== "0" && env.TOLDYOU_OFF !== "false") return "TOLDYOU_OFF";
  return existsSync(hookFile(store, "paused")) ? "paused" : undefined;
}

export function pauseHooks(store: Store): void {
  writePrivate(hookFile(store, "paused"), "");
}

export function resumeHooks(store: Store): void {
  rmSync(hookFile(store, "paused"), { force: true });
}
