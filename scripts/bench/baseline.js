// What every tool must at least do: one thread that reads every line and calls JSON.parse.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const corpus = process.argv[2] ?? ".";
for (const name of readdirSync(corpus, { recursive: true, encoding: "utf8" })) {
  if (!name.endsWith(".jsonl")) continue;
  const bytes = readFileSync(join(corpus, name));
  for (let start = 0, end = 0; start < bytes.length; start = end + 1) {
    end = bytes.indexOf(0x0a, start);
    if (end < 0) end = bytes.length;
    try {
      JSON.parse(bytes.toString("utf8", start, end));
    } catch {
      // A broken line costs the baseline nothing more.
    }
  }
}
