// Times the TUI's answer to a key, with 50,000 prompts and 1,000 candidates. Usage: npm run bench:tui

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { withTimeout } from "es-toolkit";
import { quantile } from "simple-statistics";
import { storeAt } from "../../src/home/home.ts";
import { workerSource } from "../../src/tui/data/source.ts";
import { inProduction } from "../../src/tui/run.tsx";
import { currentView } from "../../src/tui/state/state.ts";
import type { Streams } from "../../src/tui/terminal/screen.tsx";
import { benchStore } from "./tui-store.ts";

const PROMPTS = 50_000;
const CANDIDATES = 1_000;
const TARGET_MS = 50;
const KEY_GAP_MS = 60;
const PATIENCE_MS = 5000;
const SIZES = [
  { columns: 80, rows: 24 },
  { columns: 160, rows: 50 },
];

/** `lead` is typed first, waiting for each page to load. `keys` are timed and wait for nothing; each changes the screen. */
const SCENES = [
  { name: "move in the queue", lead: "2", keys: "j".repeat(60) },
  { name: "search the queue", lead: "g/", keys: "always\x15".repeat(6) },
  { name: "accept, hide, skip, undo", lead: "\r", keys: "axsau".repeat(12) },
  { name: "type in the form", lead: "e\r", keys: " and then some more words to it".repeat(2) },
  { name: "move in the audit", lead: "\ra1", keys: "j".repeat(25) + "k".repeat(25) },
  { name: "move in 50,000 prompts", lead: "G\r", keys: "jjjj\x04".repeat(12) },
  { name: "scroll and relabel a conversation", lead: "\r", keys: "jjjcnkkkfn".repeat(5) },
];

/** CPU time is that of the process that draws, and still means something on a busy machine. */
interface Timing {
  wallMs: number;
  cpuMs: number;
}

const at = (times: Timing[], kind: keyof Timing, share: number) =>
  Math.round(
    quantile(
      times.map((time) => time[kind]),
      share,
    ),
  );

const scratch = mkdtempSync(join(tmpdir(), "toldyou-bench-"));

const host = { env: {}, userHome: scratch, platform: process.platform, cwd: scratch, now: () => new Date() };
const { openTui } = await inProduction(() => import("../../src/tui/open-tui.ts"));

async function timeKeys(size: (typeof SIZES)[number], folder: string) {
  const store = storeAt(join(scratch, `${size.columns}`));
  cpSync(folder, store.folder, { recursive: true });
  let painted = () => {};
  const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode() {}, ref() {}, unref() {} });
  const sink = new Writable({ write: (_chunk, _encoding, done) => done(void painted()) });
  const streams = { stdin, stdout: Object.assign(sink, size) } as unknown as Streams;
  const { session, closed } = openTui({ host, store, screen: "review" }, streams, workerSource(store, host));

  async function lead(key: string): Promise<void> {
    stdin.write(key);
    do await sleep(KEY_GAP_MS);
    while (!session.isIdle());
  }

  // The clock starts when the key is due, so that a key that finds the process busy pays for the wait.
  async function timeKey(key: string): Promise<Timing> {
    const due = performance.now() + KEY_GAP_MS;
    await sleep(KEY_GAP_MS);
    const before = process.cpuUsage();
    await withTimeout(
      () =>
        new Promise<void>((answered) => {
          painted = answered;
          stdin.write(key);
        }),
      PATIENCE_MS,
    ).catch(() => {
      const { place } = currentView(session.state());
      session.stop();
      throw new Error(`The key ${JSON.stringify(key)} changed nothing on the page "${place.name}".`);
    });
    const { user, system } = process.cpuUsage(before);
    return { wallMs: performance.now() - due, cpuMs: (user + system) / 1000 };
  }

  const timed: { name: string; times: Timing[] }[] = [];
  for (const scene of SCENES) {
    for (const key of scene.lead) await lead(key);
    const times: Timing[] = [];
    for (const key of scene.keys) times.push(await timeKey(key));
    timed.push({ name: scene.name, times });
  }
  const waiting = session.state().queue?.candidates.length;
  session.stop();
  await closed;
  return { timed, waiting };
}

try {
  const { folder } = await benchStore(host, PROMPTS, CANDIDATES);
  console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
  for (const size of SIZES) {
    const { timed, waiting } = await timeKeys(size, folder);
    const all = timed.flatMap(({ times }) => times);
    console.log(`\n${size.columns}×${size.rows}, in ms; ${waiting} candidates left`);

    const rows = [...timed, { name: "all keys", times: all }].map(({ name, times }) => [
      name,
      {
        keys: times.length,
        median: at(times, "wallMs", 0.5),
        p95: at(times, "wallMs", 0.95),
        slowest: at(times, "wallMs", 1),
        "CPU p95": at(times, "cpuMs", 0.95),
      },
    ]);
    console.table(Object.fromEntries(rows));
    if (at(all, "wallMs", 0.95) > TARGET_MS) process.exitCode = 1;
  }
  console.log(`The 95th percentile ${process.exitCode ? "misses" : "meets"} the target of ${TARGET_MS} ms.`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
