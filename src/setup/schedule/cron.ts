import { failure, type Job, type Machine, MINUTE_OF_HOUR, mustRun, type Scheduler } from "./scheduler.ts";

const MARK = "# toldyou schedule";
const NO_CRONTAB = /no crontab|no such file/i;

// Cron reads the line before the shell does, quotes or not: % ends the command, and some crons turn \\ into \.
const ESCAPES: Record<string, string> = { "'": String.raw`'\''`, "%": String.raw`'\%'`, "\\": String.raw`\''` };

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replace(/['%\\]/g, (character) => ESCAPES[character] ?? "")}'`;
}

function line({ command, env }: Job): string {
  const words = [...Object.entries(env).map(([name, value]) => `${name}=${quoted(value)}`), ...command.map(quoted)];
  return `${MINUTE_OF_HOUR} * * * * ${words.join(" ")} >/dev/null 2>&1 ${MARK}\n`;
}

/** With their endings, and as bytes: the person's own lines go back exactly as they came. */
function readLines({ run }: Machine): Buffer[] {
  const argv = ["crontab", "-l"];
  const ran = run(argv);
  if (ran.missing || (!ran.ok && NO_CRONTAB.test(ran.stderr))) return [];
  // Taking any other failure for an empty crontab would overwrite a full one.
  if (!ran.ok) throw failure(argv, ran);
  const lines = ran.stdout.toString("latin1").match(/[^\n]*\n|[^\n]+/g) ?? [];
  return lines.map((text) => Buffer.from(text.endsWith("\n") ? text : `${text}\n`, "latin1"));
}

const isOurs = (entry: Buffer) => entry.toString().trimEnd().endsWith(MARK);

function replaceOurs(machine: Machine, added: string): void {
  const others = readLines(machine).filter((entry) => !isOurs(entry));
  mustRun(machine, ["crontab", "-"], Buffer.concat([...others, Buffer.from(added)]));
}

export const cron: Scheduler = {
  definitions: (job) => [{ path: "crontab", text: line(job) }],
  installed: (machine) =>
    readLines(machine)
      .filter(isOurs)
      .map((entry) => ({ path: "crontab", text: entry.toString() })),
  isActive: (machine) => cron.installed(machine).some(({ text }) => !text.trimStart().startsWith("#")),
  install: (job, machine) => replaceOurs(machine, line(job)),
  uninstall: (machine) => replaceOurs(machine, ""),
};
