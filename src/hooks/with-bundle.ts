// Compiling the hook's code takes longer than running it, so V8's bytecode is kept in the store.
// Node has such a cache of its own only from version 22.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";
import { readVerified, writeVerified } from "./state/files.ts";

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
  // V8 does not verify bytecode: one wrong byte could crash the hook, or change a guard's answer.
  const cached = readVerified(cache.file);
  const cachedData = cached?.subarray(0, label.length).equals(label) ? cached.subarray(label.length) : undefined;
  // The build escapes everything beyond ASCII, so there is nothing to decode.
  const script = new Script(readFileSync(bundle, "latin1"), { filename: bundle, cachedData });
  const module = { exports: {} };
  script.runInThisContext()(module, require);
  await work(module.exports as Exports);
  if (cachedData && !script.cachedDataRejected) return;
  try {
    // V8 compiles a function when it is first called, so the cache is made after the work.
    writeVerified(cache.file, Buffer.concat([label, script.createCachedData()]));
  } catch {
    // The cache only saves time.
  }
}
