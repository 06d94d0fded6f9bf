// Compiling the hook's code takes longer than running it, so V8's bytecode is kept in the store.
// Node has such a cache of its own only from version 22.
import { readFileSync, renameSync } from "node:fs";
import { Script } from "node:vm";
import { writePrivate } from "./state/files.ts";

export interface BytecodeCache {
  file: string;
  /** Must change with the bundle: V8 checks only the source's length, and would run an older release's bytecode. */
  label: string;
}

/** Runs `work` on the exports of a bundle beside this one, which the build has wrapped in a function. */
export async function withBundle<Exports>(
  bundle: string,
  cache: BytecodeCache,
  work: (exports: Exports) => Promise<void>,
): Promise<void> {
  const label = Buffer.from(`${cache.label}\n`);
  const cachedData = readCache(cache.file, label);
  const script = new Script(readFileSync(bundle, "utf8"), { filename: bundle, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module, require);
  await work(module.exports as Exports);
  if (cachedData && !script.cachedDataRejected) return;
  try {
    // Only now does it hold the functions that the work called.
    writePrivate(`${cache.file}.${process.pid}`, Buffer.concat([label, script.createCachedData()]), { flush: true });
    renameSync(`${cache.file}.${process.pid}`, cache.file);
  } catch {
    // The cache only saves time.
  }
}

function readCache(file: string, label: Buffer): Buffer | undefined {
  try {
    const bytes = readFileSync(file);
    return bytes.subarray(0, label.length).equals(label) ? bytes.subarray(label.length) : undefined;
  } catch {
    return undefined;
  }
}
