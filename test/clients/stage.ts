import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";
import { packageFile } from "../../src/package-file.ts";
import { hooked } from "../hooks/hooked.ts";
import { CLIENTS, MODULES, PORT, SUBAGENT_TASK } from "./clients.ts";

const RUN_TIMEOUT_MS = 120_000;
const SYSTEM_FOLDERS = ["/home", "/root", "/tmp", "/var/tmp", "/run", "/etc/claude-code", "/etc/codex"];
const NAMESPACES = ["--net", "--pid", "--mount", "--fork", "--kill-child", "--mount-proc"];

/** A scratch home in which one real client has had `toldyou hooks install`. */
export function stage(agent, lessons, guards = {}) {
  const client = CLIENTS[agent];
  const box = hooked(lessons, { hooks: { backgroundScan: false }, guards });
  execFileSync("git", ["init", "--quiet"], { cwd: box.cwd, env: box.env });
  for (const [path, content] of Object.entries(client.files)) box.write(path, content);
  const { status, stderr } = box.run(["hooks", "install"]);
  if (status !== 0) throw new Error(stderr);

  /** Gives the client a prompt, has the model answer with these steps, and returns the model's requests. */
  function play(prompt, steps, { resume = false } = {}) {
    const command = client.command(prompt, resume);
    const { status, stdout, stderr, requests } = runIsolated(box, command, { env: client.env, prompt, steps });
    if (status !== 0) throw new Error(`${agent} exited with ${status}:\n${stdout}\n${stderr}`);
    const bodies = (wanted) => requests.filter(({ fromSubagent }) => fromSubagent === wanted).map(({ body }) => body);
    return { main: bodies(false), subagent: bodies(true) };
  }

  return { ...box, client, play, inProject: (name) => join(box.cwd, name) };
}

/** Runs a command with no network but the mock model, which answers with `steps`. `bin/` in the home is on the PATH. */
export function runIsolated(box, command, { env: own, prompt = "", steps }) {
  const kept = [box.home, MODULES, packageFile(""), packageFile("node_modules"), dirname(process.execPath)];
  const env = {
    PATH: `${box.home}/bin:${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`,
    HOME: box.home,
    TMPDIR: dirname(box.write("tmp/.keep", "")),
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    HIDE: [...SYSTEM_FOLDERS, ...inject("privateFolders")].join("\n"),
    KEEP: kept.map((path) => realpathSync(path)).join("\n"),
    ...own,
  };
  const script = box.write("play.json", JSON.stringify({ port: PORT, subagentTask: SUBAGENT_TASK, prompt, steps }));
  const log = box.write("requests.jsonl", "");
  const mock = [process.execPath, packageFile("test/clients/mock-model.js"), script, log];
  const isolated = ["bash", packageFile("test/clients/isolate.sh"), ...mock, ...command];
  const asRoot = process.getuid() === 0 ? [] : ["--map-root-user"];
  const options = { cwd: box.cwd ?? box.home, env, encoding: "utf8", timeout: RUN_TIMEOUT_MS, killSignal: "SIGKILL" };
  const ended = spawnSync("unshare", [...asRoot, ...NAMESPACES, ...isolated], options);
  const lines = readFileSync(log, "utf8").split("\n").filter(Boolean);
  return { ...ended, requests: lines.map((line) => JSON.parse(line)) };
}
