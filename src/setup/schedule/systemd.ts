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
} from "./scheduler.ts";

const SERVICE = "toldyou-scan.service";
const TIMER = "toldyou-scan.timer";

const systemctl = (...args: string[]) => ["systemctl", "--user", ...args];

/** Containers, WSL and some SSH logins have the program but no user manager behind it. */
export function hasUserSystemd({ run }: Machine): boolean {
  return run(systemctl("show-environment")).ok;
}

function unitPath({ host }: Machine, unit: string): string {
  return join(host.env.XDG_CONFIG_HOME || join(host.userHome, ".config"), "systemd", "user", unit);
}

function quoted(word: string): string {
  return `"${word.replace(/["\\]/g, "\\$&").replaceAll("%", "%%")}"`;
}

function service({ command, env }: Job): string {
  // systemd refuses a program whose path has a quote or a backslash, however it is escaped, but not an argument.
  const argv = /['"\\]/.test(command[0] ?? "") ? ["/bin/sh", ...command] : command;
  // It expands $NAME in a command's arguments, but not in its program or in Environment=.
  const words = argv.map((word, at) => quoted(at === 0 ? word : word.replace(/\$/g, "$$$$")));
  return `[Unit]
Description=toldyou: scan new coding-agent transcripts

[Service]
Type=oneshot
Nice=10
${Object.entries(env)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}\n`)
  .join("")}ExecStart=${words.join(" ")}
`;
}

const TIMER_TEXT = `[Unit]
Description=toldyou: check whether a scan is due

[Timer]
OnCalendar=*-*-* *:${MINUTE_OF_HOUR}:00
Persistent=true

[Install]
WantedBy=timers.target
`;

export const systemd: Scheduler = {
  definitions: (job, machine) => [
    { path: unitPath(machine, SERVICE), text: service(job) },
    { path: unitPath(machine, TIMER), text: TIMER_TEXT },
  ],
  installed(machine) {
    const paths = [SERVICE, TIMER].map((unit) => unitPath(machine, unit));
    const found = readDefinitions(paths);
    // Either unit is useless without the other, so a missing one counts as changed.
    return found.length > 0 ? paths.map((path) => found.find((one) => one.path === path) ?? { path, text: "" }) : [];
  },
  isActive: ({ run }) => run(systemctl("is-active", TIMER)).ok,
  install(job, machine) {
    for (const { path, text } of systemd.definitions(job, machine)) writeDefinition(path, text);
    mustRun(machine, systemctl("daemon-reload"));
    mustRun(machine, systemctl("enable", "--now", TIMER));
  },
  uninstall(machine) {
    // With no user manager this fails, and removing the files is all there is to do.
    machine.run(systemctl("disable", "--now", TIMER));
    for (const unit of [SERVICE, TIMER, join("timers.target.wants", TIMER)])
      rmSync(unitPath(machine, unit), { force: true });
    machine.run(systemctl("daemon-reload"));
  },
};
