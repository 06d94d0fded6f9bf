// `toldyou hook AGENT`, built as CommonJS. It exits with 0 whatever the payload: to the agents, 2 means "block this".
import { readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { defaultStore, type Host, type Store } from "../home/home.ts";
import { codeOf } from "../text/user-error.ts";
import type { HookAgent } from "./agents.ts";
import { hookFile } from "./state/files.ts";
import { fingerprintOf } from "./state/fingerprint.ts";
import { withBundle } from "./with-bundle.ts";

export { isHookAgent } from "./agents.ts";

const CHUNK_BYTES = 64 * 1024;
const WAIT_MS = 2;

export async function runHook(agent: HookAgent): Promise<void> {
  // The checksums use a binding that some versions of Node warn of.
  process.noDeprecation = true;
  const { env, platform } = process;
  const userHome = (platform !== "win32" && env.HOME) || (await import("node:os")).homedir();
  const host: Host = { env, platform, userHome, cwd: workingFolder() ?? userHome, now: () => new Date() };
  const store = defaultStore(host);
  const payload = readInput();
  const programFile = join(__dirname, "hook-respond.js");
  const runtime = { host, store, programFile, startDetached: (words: string[]) => startDetached(store, words) };
  // Which functions run depends on the event, the lessons and the settings, and a cache of all of them loads slowly.
  const cache = {
    file: hookFile(store, "bytecode", workIn(payload)),
    label: `${process.version} ${fingerprintOf(store, programFile)}`,
  };
  await withBundle<typeof import("./respond.ts")>(programFile, cache, async ({ respond }) => {
    const reply = await respond(runtime, agent, payload);
    if (reply) writeFileSync(1, reply);
  });
  // Node's orderly shutdown takes a millisecond, and nothing is left to finish.
  process.exit(0);
}

function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    // The agent has removed the worktree that it was in, and the guards must still run.
    return undefined;
  }
}

/** Names the bytecode cache for a payload without parsing it. A wrong guess only makes the hook slower. */
function workIn(payload: string): string {
  const event = /"(?:hook_event_name|type)": ?"(\w{1,30})"/.exec(payload)?.[1] ?? "other";
  return payload.includes('"command"') ? `${event}-command` : event;
}

async function startDetached(store: Store, words: string[]): Promise<void> {
  const { spawn } = await import("node:child_process");
  const env = { ...process.env, TOLDYOU_HOME: store.folder };
  // The agent waits for whatever holds the hook's pipes open.
  const options = { cwd: store.folder, env, detached: true, stdio: "ignore", windowsHide: true } as const;
  spawn(process.execPath, [join(__dirname, "..", "bin", "toldyou.js"), ...words], options)
    .on("error", () => {})
    .unref();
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
