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

  const env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`,
    HOME: box.home,
    TMPDIR: dirname(box.write("tmp/.keep", "")),
    SHELL: "/bin/bash",
    LANG: "C.UTF-8",
    HIDE: [...SYSTEM_FOLDERS, ...inject("privateFolders")].join("\n"),
    KEEP: [box.home, MODULES, packageFile(""), dirname(process.execPath)].map((path) => realpathSync(path)).join("\n"),
    ...client.env,
  };

  /** Gives the client a prompt, has the model answer with these steps, and returns the model's requests. */
  function play(prompt, steps, { resume = false } = {}) {
    const script = box.write("play.json", JSON.stringify({ port: PORT, subagentTask: SUBAGENT_TASK, prompt, steps }));
    const log = box.write("requests.jsonl", "");
    const mock = [process.execPath, packageFile("test/clients/mock-model.js"), script, log];
    const isolated = ["bash", packageFile("test/clients/isolate.sh"), ...mock, ...client.command(prompt, resume)];
    const asRoot = process.getuid() === 0 ? [] : ["--map-root-user"];
    const options = { cwd: box.cwd, env, encoding: "utf8", timeout: RUN_TIMEOUT_MS, killSignal: "SIGKILL" };
    const { status, stdout, stderr } = spawnSync("unshare", [...asRoot, ...NAMESPACES, ...isolated], options);
    if (status !== 0) throw new Error(`${agent} exited with ${status}:\n${stdout}\n${stderr}`);
    const requests = readFileSync(log, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const bodies = (wanted) => requests.filter(({ fromSubagent }) => fromSubagent === wanted).map(({ body }) => body);
    return { main: bodies(false), subagent: bodies(true) };
  }

  return { ...box, client, play, inProject: (name) => join(box.cwd, name) };
}
