// Compiling the hook's code takes longer than running it, so V8's bytecode is kept in the store.
// Node has such a cache of its own only from version 22.
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { readVerified, writeVerified } from "./state/files.ts";
import { versionOf } from "./state/fingerprint.ts";

export interface BytecodeCache {
  file: string;
  /** Must change with the bundle: V8 checks only the source's length, and would run an older release's bytecode. */
  label: string;
}

/**
 * Runs `work` on the exports of a bundle beside this one, which the build has wrapped in a function. Each `./*.js`
 * that it requires is another such bundle, and gets a cache of its own.
 */
export async function withBundle<Exports>(
  bundle: string,
  cache: BytecodeCache,
  work: (exports: Exports) => Promise<void>,
): Promise<void> {
  const loaded = new Map<string, unknown>();
  const uncached: (BytecodeCache & { script: Script })[] = [];

  function load(path: string, { file, label }: BytecodeCache): unknown {
    // V8 does not verify bytecode: one wrong byte could crash the hook, or change a guard's answer.
    const cached = readVerified(file);
    const start = label.length + 1;
    const cachedData = cached?.toString("latin1", 0, start) === `${label}\n` ? cached.subarray(start) : undefined;
    // The build escapes everything beyond ASCII, so there is nothing to decode.
    const script = new Script(readFileSync(path, "latin1"), { filename: path, cachedData });
    if (!cachedData || script.cachedDataRejected) uncached.push({ file, label, script });
    const module = { exports: {} };
    script.runInThisContext()(module, requireBundle);
    return module.exports;
  }

  function requireBundle(name: string): unknown {
    if (!name.endsWith(".js")) return require(name);
    if (!loaded.has(name)) {
      const path = join(dirname(bundle), name);
      const own = { file: `${cache.file}.${basename(name, ".js")}`, label: `${cache.label} ${versionOf(path)}` };
      loaded.set(name, load(path, own));
    }
    return loaded.get(name);
  }

  await work(load(bundle, cache) as Exports);
  try {
    // V8 compiles a function when it is first called, so the cache is made after the work.
    for (const { file, label, script } of uncached) {
      writeVerified(file, Buffer.concat([Buffer.from(`${label}\n`), script.createCachedData()]));
    }
  } catch {
    // The cache only saves time.
  }
}
