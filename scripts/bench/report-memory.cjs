// Preloaded into a measured process: leaves its peak resident memory, in kB, on descriptor 3.
if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS)));
}
