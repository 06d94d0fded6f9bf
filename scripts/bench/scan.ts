// usage: npm run bench -- [CORPUS] [--times 10] [--runs 3]
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { availableParallelism, cpus, tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { median } from "simple-statistics";
import { packageFile } from "../../src/package-file.ts";
import { discoverIn } from "../../src/transcripts/discover.ts";
import { writeFiles } from "../invent/write-scenes.ts";
import { generateCorpus } from "./generate.ts";
import { rulesFile } from "./rules-file.ts";
import { vary } from "./vary.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { times: { type: "string", default: "10" }, runs: { type: "string", default: "3" } },
});
const [times, runs] = [Number(values.times), Number(values.runs)];
if (!(Number.isInteger(times) && times >= 1 && times <= 14 && runs >= 1))
  throw new Error("--times is 1 to 14, and --runs at least 1.");

const scratch = mkdtempSync(join(tmpdir(), "toldyou-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const store = join(scratch, "store");
const rules = join(scratch, "rules.md");
writeFiles(scratch, [["rules.md", rulesFile()]]);

function measure(script: string, ...args: string[]): { seconds: number; megabytes: number } {
  const env = { PATH: process.env.PATH, HOME: scratch, TOLDYOU_HOME: store };
  const started = performance.now();
  const argv = ["--require", packageFile("scripts/bench/report-memory.cjs"), packageFile(script), ...args];
  const { status, output } = spawnSync(process.execPath, argv, {
    env,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${output[2]}`);
  return { seconds: (performance.now() - started) / 1000, megabytes: (Number(output[3]) * 1024) / 1e6 };
}

/** Each run takes the baseline and the scans in turn, so that a busy spell on the machine touches both. */
function bench(corpus: string): number {
  const { files } = discoverIn([corpus]);
  const bytes = files.reduce((sum, file) => sum + file.bytes, 0);
  const typical = files.toSorted((a, b) => a.bytes - b.bytes)[files.length >> 1]?.path ?? "";
  const added = join(scratch, "added");
  writeFiles(added, [["new.jsonl", vary(readFileSync(typical, "utf8"), 15)]]);

  const rounds = Array.from({ length: runs }, () => {
    rmSync(store, { recursive: true, force: true });
    return {
      baseline: measure("scripts/bench/baseline.js", corpus),
      "first scan": measure("bin/toldyou.js", "scan", "--path", corpus),
      "nothing new": measure("bin/toldyou.js", "scan", "--path", corpus),
      "one new session": measure("bin/toldyou.js", "scan", "--path", corpus, "--path", added),
      audit: measure("bin/toldyou.js", "audit"),
      "200 rules": measure("bin/toldyou.js", "rules", "--file", rules, "--all-time"),
    };
  });
  type Task = keyof (typeof rounds)[number];
  const seconds = (task: Task) => median(rounds.map((round) => round[task].seconds));
  const table = (Object.keys(rounds[0] ?? {}) as Task[]).map((task) => ({
    task,
    seconds: Number(seconds(task).toFixed(2)),
    "× baseline": Number((seconds(task) / seconds("baseline")).toFixed(2)),
    "peak MB": Math.round(Math.max(...rounds.map((round) => round[task].megabytes))),
  }));
  const stored = statSync(join(store, "history.duckdb")).size;
  console.log(
    `\n${files.length} files, ${Math.round(bytes / 1e6)} MB. Store: ${Math.round(stored / 1e6)} MB, ${(stored / bytes).toFixed(3)} of that.`,
  );
  console.table(table);
  return seconds("first scan");
}

console.log(`${cpus()[0]?.model}, ${availableParallelism()} cores, Node ${process.version}. Medians of ${runs}.`);
const corpus = positionals[0] ? resolve(process.env.INIT_CWD ?? ".", positionals[0]) : join(scratch, "generated");
if (!positionals[0]) generateCorpus(corpus);
const once = bench(corpus);

if (times > 1) {
  const larger = join(scratch, "larger");
  for (const { path } of discoverIn([corpus]).files.filter((file) => !file.path.endsWith(".zst"))) {
    const [name, text] = [relative(corpus, path), readFileSync(path, "utf8")];
    for (let copy = 0; copy < times; copy++) {
      writeFiles(join(larger, String(copy)), [copy === 0 ? [name, text] : [vary(name, copy), vary(text, copy)]]);
    }
  }
  console.log(`The first scan of ${times} times the data took ${(bench(larger) / once).toFixed(1)} times as long.`);
}
