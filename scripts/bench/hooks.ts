// Times the hook against a bare `node -e 0`, with 500 lessons. Usage: npm run bench:hooks [-- ROUNDS]
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { median } from "simple-statistics";
import { updateConfig } from "../../src/home/config.ts";
import { type Store, storeAt } from "../../src/home/home.ts";
import { recordAll } from "../../src/lessons/journal.ts";
import { thisProgram } from "../../src/setup/hooks/this-program.ts";
import { launcherFile, writeLauncher } from "../../src/setup/launcher/launcher.ts";
import { benchLessons } from "./hook-lessons.ts";

const LESSONS = 500;
const WARM_UP_ROUNDS = 3;
const NO_MATCH_RATIO = 1.4;
const MATCH_RATIO = 1.8;

const rounds = Number(process.argv[2] ?? 60);
const home = mkdtempSync(join(tmpdir(), "toldyou-bench-"));
const cwd = join(home, "shop");
mkdirSync(join(cwd, ".git"), { recursive: true });
writeFileSync(join(cwd, ".git", "config"), "");
writeFileSync(join(cwd, "package.json"), "{}");
writeFileSync(join(cwd, "CLAUDE.md"), "- Keep functions short, and name them for what they do.\n".repeat(40));

function storeWith(name: string, guardsOn: boolean): Store {
  const store = storeAt(join(home, name));
  const accept = { action: "accept", origin: "manual" } as const;
  recordAll(
    store,
    () => benchLessons(LESSONS).map((rule, index) => ({ ...accept, lesson: `${index}`, rule })),
    new Date(),
  );
  const guard = { enabled: guardsOn };
  updateConfig(store, () => ({ hooks: { backgroundScan: false }, guards: { sendGate: guard, deleteGuard: guard } }));
  const host = { env: {}, userHome: home, platform: process.platform, cwd, now: () => new Date() };
  writeLauncher({ host, store, program: thisProgram() });
  return store;
}

const plain = storeWith("plain", false);
const guarded = storeWith("guarded", true);

const call = (tool_name: string, tool_input: object) => ({ hook_event_name: "PreToolUse", tool_name, tool_input });
const shell = (command: string) => call("Bash", { command });
const edit = (path: string) => call("Edit", { file_path: join(cwd, path) });
const prompt = (text: string) => ({ hook_event_name: "UserPromptSubmit", prompt: text });
const failure = (error: string) => ({ hook_event_name: "PostToolUseFailure", tool_name: "Bash", error });
const ORDINARY_COMMAND = "cd src && git status --short | head -20";
const CHECKED_COMMAND = "rm -rf dist && gh pr view 12";

const CASES: { name: string; matches: boolean; payload: object; store?: Store; limit?: number }[] = [
  { name: "command", matches: false, payload: shell(ORDINARY_COMMAND) },
  { name: "file", matches: false, payload: edit("src/cart.ts") },
  { name: "prompt", matches: false, payload: prompt("Why does the checkout page show the wrong total?") },
  { name: "failure", matches: false, payload: failure("Exit code 1\nAssertionError: expected 2 to be 3") },
  { name: "after a command", matches: false, payload: { ...shell(ORDINARY_COMMAND), hook_event_name: "PostToolUse" } },
  { name: "end of a turn", matches: false, payload: { hook_event_name: "Stop" } },
  { name: "command", matches: true, payload: shell("cd src && git task0 --mode0 | head -20") },
  { name: "file", matches: true, payload: edit("area2/cart.sql") },
  { name: "prompt", matches: true, payload: prompt("Have a look at topic3, it shows the wrong total") },
  { name: "failure", matches: true, payload: failure("Exit code 1\nerror: unknown option '--mode0'") },
  { name: "session start", matches: true, payload: { hook_event_name: "SessionStart", source: "startup" } },
  { name: "command, two built-in guards on", matches: false, payload: shell(ORDINARY_COMMAND), store: guarded },
  {
    name: "command that both guards check and pass",
    matches: false,
    payload: shell(CHECKED_COMMAND),
    store: guarded,
    limit: MATCH_RATIO,
  },
];

function timed(words: string[], input: string): { ms: number; printed: string } {
  const start = performance.now();
  const { stdout, status } = spawnSync("env", ["-i", `HOME=${home}`, ...words], { input, cwd, encoding: "utf8" });
  if (status !== 0) throw new Error(`${words.join(" ")} exited with ${status}`);
  return { ms: performance.now() - start, printed: stdout };
}

const samples = CASES.map((one) => ({ ...one, hook: [] as number[], bare: [] as number[] }));
try {
  // Each run has its own baseline just before it, so that a busy moment slows both.
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const [index, { name, matches, payload, store = plain, hook, bare }] of samples.entries()) {
      // A new session each time, or a lesson would be said only in the first round.
      const input = JSON.stringify({ session_id: `${round}-${index}`, cwd, ...payload });
      const baseline = timed([process.execPath, "-e", "0"], "");
      const { ms, printed } = timed([launcherFile({ host: process, store }), "hook", "claude-code"], input);
      if (printed.includes("Do: ") !== matches) throw new Error(`Wrong reply to "${name}": ${printed}`);
      if (round < 0) continue;
      bare.push(baseline.ms);
      hook.push(ms);
    }
  }
} finally {
  rmSync(home, { recursive: true });
}

const rows = samples.map(({ name, matches, limit, hook, bare }) => ({
  event: name,
  matches,
  "hook, ms": Number(median(hook).toFixed(1)),
  "node -e 0, ms": Number(median(bare).toFixed(1)),
  ratio: Number((median(hook) / median(bare)).toFixed(2)),
  limit: limit ?? (matches ? MATCH_RATIO : NO_MATCH_RATIO),
}));
console.log(`${LESSONS} lessons, medians of ${rounds} rounds, through the installed launcher`);
console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
console.table(rows);
if (rows.some(({ ratio, limit }) => ratio > limit)) process.exitCode = 1;
