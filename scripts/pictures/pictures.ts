// Writes docs/pictures from the demo's invented history. It needs tmux and chromium.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { execaSync } from "execa";
import { layOutDemo } from "../../src/cli/demo-history.ts";
import { storeAt } from "../../src/home/home.ts";
import { packageFile } from "../../src/package-file.ts";
import { screenSvg } from "./screen-svg.ts";

const COLUMNS = 110;
const REPORT_SIZE = "900,810";
const WAIT = { stepMs: 500, steps: 120 };
const BIN = packageFile("bin/toldyou.js");

/** In order, in one run of the demo. `shows` is text that is on the screen once it has loaded. */
const SCREENS = [
  { name: "audit", rows: 33, keys: [], shows: "What should I do now?" },
  { name: "review", rows: 35, keys: ["2"], shows: "solution" },
  { name: "verdict", rows: 26, keys: ["3", "Enter"], shows: "working" },
  { name: "rules", rows: 15, keys: ["4"], shows: "broken" },
];

const scratch = mkdtempSync(join(tmpdir(), "toldyou-pictures-"));
const store = storeAt(join(scratch, "store"));
const userHome = layOutDemo(store);
const env = { PATH: process.env.PATH, HOME: userHome, TOLDYOU_HOME: store.folder, TZ: "UTC", LANG: "C.UTF-8" };
const run = (program: string, ...args: string[]) =>
  execaSync(program, args, { env, extendEnv: false, cwd: userHome }).stdout;
const tmux = (...args: string[]) => run("tmux", "-S", join(scratch, "tmux"), "-f", "/dev/null", ...args);
const pictureFile = (name: string) => packageFile(`docs/pictures/${name}`);

async function settledScreen(shows: string): Promise<string> {
  let screen = "";
  for (let step = 0; step < WAIT.steps; step++) {
    await sleep(WAIT.stepMs);
    const earlier = screen;
    screen = tmux("capture-pane", "-p", "-e");
    if (screen === earlier && stripVTControlCharacters(screen).includes(shows)) return screen;
  }
  throw new Error(`The screen never showed "${shows}":\n${screen}`);
}

async function drawScreens(): Promise<void> {
  const demo = ["env", "FORCE_COLOR=2", process.execPath, BIN, "demo"];
  tmux("new-session", "-d", ...demo);
  try {
    for (const { name, rows, keys, shows } of SCREENS) {
      tmux("resize-window", "-x", String(COLUMNS), "-y", String(rows));
      for (const key of keys) tmux("send-keys", key);
      const svg = await screenSvg(`toldyou demo: ${name}`, await settledScreen(shows), COLUMNS, rows - 1);
      writeFileSync(pictureFile(`${name}.svg`), svg);
    }
  } finally {
    tmux("kill-server");
  }
}

function drawReport(): void {
  const report = join(scratch, "report.html");
  run(process.execPath, BIN, "scan");
  run(process.execPath, BIN, "audit", "--out", report);
  // Chromium's sandbox does not start as root, as in a container, and the page is our own.
  const flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--hide-scrollbars"];
  const shot = [`--window-size=${REPORT_SIZE}`, `--screenshot=${pictureFile("report.png")}`];
  run("chromium", ...flags, ...shot, pathToFileURL(report).href);
}

try {
  await drawScreens();
  drawReport();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
