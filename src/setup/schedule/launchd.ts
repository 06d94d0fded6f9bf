import { rmSync } from "node:fs";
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

const LABEL = "toldyou.scan";

const plistPath = ({ host }: Machine) => join(host.userHome, "Library", "LaunchAgents", `${LABEL}.plist`);
const domain = ({ userId }: Machine) => `gui/${userId}`;
const unload = (machine: Machine) => machine.run(["launchctl", "bootout", `${domain(machine)}/${LABEL}`]);

function plist({ command, env }: Job): string {
  const words = command.map((word) => `<string>${xmlText(word)}</string>`);
  const variables = Object.entries(env).map(([name, value]) => `<key>${name}</key><string>${xmlText(value)}</string>`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${LABEL}</string>
  <key>ProgramArguments</key>
  <array>
    ${words.join("\n    ")}
  </array>
  <key>EnvironmentVariables</key>
  <dict>
    ${variables.join("\n    ")}
  </dict>
  <key>StartCalendarInterval</key>
  <dict><key>Minute</key><integer>${MINUTE_OF_HOUR}</integer></dict>
  <key>ProcessType</key><string>Background</string>
</dict>
</plist>
`;
}

export const launchd: Scheduler = {
  definitions: (job, machine) => [{ path: plistPath(machine), text: plist(job) }],
  installed: (machine) => readDefinitions([plistPath(machine)]),
  isActive: (machine) => machine.run(["launchctl", "print", `${domain(machine)}/${LABEL}`]).ok,
  install(job, machine) {
    writeDefinition(plistPath(machine), plist(job));
    // A job that is already loaded makes `bootstrap` fail.
    unload(machine);
    mustRun(machine, ["launchctl", "bootstrap", domain(machine), plistPath(machine)]);
  },
  uninstall(machine) {
    unload(machine);
    rmSync(plistPath(machine), { force: true });
  },
};
