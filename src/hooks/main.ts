// `toldyou hook AGENT`, built as CommonJS. It exits with 0 whatever the payload: to the agents, 2 means "block this".
import { readSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { defaultStore, type Host } from "../home/home.ts";
import { codeOf } from "../text/user-error.ts";
import type { HookAgent } from "./agents.ts";
import { respond } from "./respond.ts";

export { isHookAgent } from "./agents.ts";

const CHUNK_BYTES = 64 * 1024;
const WAIT_MS = 2;

export async function runHook(agent: HookAgent): Promise<void> {
  const { env, platform } = process;
  const host: Host = { env, platform, userHome: homedir(), cwd: process.cwd(), now: () => new Date() };
  const store = defaultStore(host);
  async function startDetached(words: string[]): Promise<void> {
    const { spawn } = await import("node:child_process");
    const options = { cwd: store.folder, env: { ...env, TOLDYOU_HOME: store.folder }, windowsHide: true };
    spawn(process.execPath, [join(__dirname, "../bin/toldyou.js"), ...words], {
      ...options,
      detached: true,
      stdio: "ignore",
    })
      .on("error", () => {})
      .unref();
  }
  const reply = await respond({ host, store, programFile: __filename, startDetached }, agent, readInput());
  if (reply) writeFileSync(1, reply);
}

// `process.stdin` would load Node's streams, and `readFileSync` loses what it has read if the pipe does not block.
function readInput(): string {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    try {
      const size = readSync(0, chunk);
      if (size === 0) break;
      chunks.push(chunk.subarray(0, size));
    } catch (error) {
      if (codeOf(error) !== "EAGAIN") break;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, WAIT_MS);
    }
  }
  return Buffer.concat(chunks).toString();
}
