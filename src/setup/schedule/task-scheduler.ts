import { rmSync } from "node:fs";
import { join } from "node:path";
import { readDefinitions, writeDefinition, xmlText } from "./definition-files.ts";
import { type Job, type Machine, MINUTE_OF_HOUR, mustRun, type Scheduler } from "./scheduler.ts";

const TASK = "toldyou-scan";

const scriptPath = ({ store }: Machine) => join(store.state, "scheduled-scan.cjs");
const taskPath = ({ store }: Machine) => join(store.state, "scheduled-scan.xml");
const query = ({ run }: Machine) => run(["schtasks", "/Query", "/TN", TASK, "/XML"]);

/** A task cannot set variables, and a batch file would garble any path outside the console's code page. */
function script({ command: [program, ...args], env }: Job): string {
  return `const env = { ...process.env, ...${JSON.stringify(env)} };
const scan = require("node:child_process").spawnSync(${JSON.stringify(program)}, ${JSON.stringify(args)}, { env, stdio: "ignore", windowsHide: true });
process.exitCode = scan.status ?? 1;
`;
}

// `conhost --headless` keeps a console window from opening every hour.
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
      <Command>conhost.exe</Command>
      <Arguments>${xmlText(`--headless "${process.execPath}" "${scriptPath(machine)}"`)}</Arguments>
    </Exec>
  </Actions>
</Task>
`;
}

export const taskScheduler: Scheduler = {
  definitions: (job, machine) => [
    { path: scriptPath(machine), text: script(job) },
    { path: taskPath(machine), text: task(machine) },
  ],
  installed: (machine) => readDefinitions([scriptPath(machine)]),
  isActive(machine) {
    const { ok, stdout } = query(machine);
    return ok && !stdout.includes("<Enabled>false</Enabled>");
  },
  install(job, machine) {
    writeDefinition(scriptPath(machine), script(job));
    writeDefinition(taskPath(machine), Buffer.from(`\ufeff${task(machine)}`, "utf16le"));
    mustRun(machine, ["schtasks", "/Create", "/TN", TASK, "/XML", taskPath(machine), "/F"]);
  },
  uninstall(machine) {
    if (query(machine).ok) mustRun(machine, ["schtasks", "/Delete", "/TN", TASK, "/F"]);
    for (const path of [scriptPath(machine), taskPath(machine)]) rmSync(path, { force: true });
  },
};
