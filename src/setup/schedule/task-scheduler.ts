import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  type Job,
  type Machine,
  MINUTE_OF_HOUR,
  mustRun,
  readDefinitions,
  type Scheduler,
  writeDefinition,
  xmlText,
} from "./scheduler.ts";

const TASK = "toldyou-scan";

const scriptPath = ({ store }: Machine) => join(store.state, "scheduled-scan.cjs");
const taskPath = ({ store }: Machine) => join(store.state, "scheduled-scan.xml");
const starterPath = ({ store }: Machine) => join(store.state, "scheduled-scan-start.js");
const query = ({ run }: Machine) => run(["schtasks", "/Query", "/TN", TASK, "/XML"]);

/** A task cannot set variables, and a batch file would garble any path outside the console's code page. */
function script({ command: [, ...args], env }: Job): string {
  return `const env = { ...process.env, ...${JSON.stringify(env)} };
const scan = require("node:child_process").spawnSync(process.execPath, ${JSON.stringify(args)}, { env, stdio: "ignore", windowsHide: true });
process.exitCode = scan.status ?? 1;
`;
}

/**
 * Windows Script Host starts Node without opening a console window every hour, and passes its exit code on, which
 * `conhost --headless` does not. Its language is ES3, and it reads the file in the system's code page.
 */
function starter({ command: [node] }: Job, { store }: Machine): string {
  const literal = (text = "") =>
    JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `var shell = new ActiveXObject("WScript.Shell");
var files = new ActiveXObject("Scripting.FileSystemObject");
var node = ${literal(node)};
// After an upgrade: fnm's default, which is on no task's PATH, or else the Node on the PATH.
if (!files.FileExists(node)) node = shell.ExpandEnvironmentStrings("%APPDATA%/fnm/aliases/default/node.exe");
if (!files.FileExists(node)) node = "node.exe";
var code = 127;
try {
  shell.CurrentDirectory = ${literal(store.state)};
  code = shell.Run('"' + node + '" scheduled-scan.cjs', 0, true);
} catch (error) {}
WScript.Quit(code);
`;
}

function task(machine: Machine): string {
  return `<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers>
    <TimeTrigger>
      <Repetition><Interval>PT1H</Interval></Repetition>
      <StartBoundary>2025-01-01T00:${MINUTE_OF_HOUR}:00</StartBoundary>
    </TimeTrigger>
  </Triggers>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <StartWhenAvailable>true</StartWhenAvailable>
  </Settings>
  <Actions>
    <Exec>
      <Command>wscript.exe</Command>
      <Arguments>${xmlText(`//B //NoLogo //E:JScript "${starterPath(machine)}"`)}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
}

export const taskScheduler: Scheduler = {
  definitions: (job, machine) => [
    { path: scriptPath(machine), text: script(job) },
    { path: taskPath(machine), text: task(machine) },
    { path: starterPath(machine), text: starter(job, machine) },
  ],
  installed: (machine) => readDefinitions([scriptPath(machine)]),
  isActive(machine) {
    const { ok, stdout } = query(machine);
    const cannotStart = stdout.includes("wscript") && !existsSync(starterPath(machine));
    return ok && !cannotStart && !stdout.includes("<Enabled>false</Enabled>");
  },
  install(job, machine) {
    writeDefinition(scriptPath(machine), script(job));
    writeDefinition(starterPath(machine), starter(job, machine));
    writeDefinition(taskPath(machine), Buffer.from(`\ufeff${task(machine)}`, "utf16le"));
    mustRun(machine, ["schtasks", "/Create", "/TN", TASK, "/XML", taskPath(machine), "/F"]);
  },
  uninstall(machine) {
    if (query(machine).ok) mustRun(machine, ["schtasks", "/Delete", "/TN", TASK, "/F"]);
    for (const path of [scriptPath(machine), taskPath(machine), starterPath(machine)]) rmSync(path, { force: true });
  },
};
