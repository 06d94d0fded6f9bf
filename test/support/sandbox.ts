import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { storeAt } from "../../src/home/home.ts";
import { packageFile } from "../../src/package-file.ts";

export const BIN = packageFile("bin/toldyou.js");

/** A scratch home and store, and the built binary run in them with a clean environment. */
export function sandbox(extraEnv = {}) {
  const home = mkdtempSync(join(tmpdir(), "home-"));
  const store = storeAt(join(home, "store"));
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: tmpdir(),
    TOLDYOU_HOME: store.folder,
    TZ: "UTC",
    ...extraEnv,
  };
  const host = { env, userHome: home, platform: process.platform, cwd: home, now: () => new Date() };

  function write(relativePath, content) {
    const path = join(home, relativePath);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  }

  function run(args, options = {}) {
    const settings = { cwd: home, encoding: "utf8", maxBuffer: 2 ** 28, ...options, env: { ...env, ...options.env } };
    return spawnSync(process.execPath, [BIN, ...args], settings);
  }

  /** Like `run`, without blocking: for tests that serve requests or kill the process meanwhile. */
  function start(args, options = {}) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: home, env: { ...env, ...options.env } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"]) {
      child[name].on("data", (chunk) => {
        output[name] += chunk;
      });
    }
    child.stdin.end(options.input);
    const done = new Promise((resolve) => child.on("close", (status) => resolve({ status, ...output })));
    return { child, output, done };
  }

  function json(args, options = {}) {
    const { status, stdout, stderr } = run([...args, "--json"], options);
    if (status !== 0) throw new Error(`toldyou ${args.join(" ")} exited with ${status}: ${stderr}`);
    return JSON.parse(stdout);
  }

  return { home, store, env, host, write, run, start, json };
}
