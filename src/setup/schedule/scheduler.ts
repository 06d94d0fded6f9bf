import { spawnSync } from "node:child_process";
import { type Host, PRIVATE_FILE, type Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { writeUserFile } from "../../home/write-user-file.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { codeOf, UserError } from "../../text/user-error.ts";

// The job fires every hour and `scan --auto` decides whether a scan is due. A daily job would find
// "too soon" after any late or manual scan, and skip that day.
export const MINUTE_OF_HOUR = 17;
const RUN_TIMEOUT_MS = 30_000;

export interface Job {
  command: string[];
  env: Record<string, string>;
}

/** Something that `install` writes. `path` is "crontab" for a line in the crontab. */
export interface Definition {
  path: string;
  text: string;
}

export interface Ran {
  ok: boolean;
  /** There is no such program. */
  missing?: boolean;
  stdout: Buffer;
  stderr: string;
}

export type Runner = (argv: string[], input?: Buffer) => Ran;

export interface Machine {
  host: Host;
  store: Store;
  userId: number;
  run: Runner;
}

export interface Scheduler {
  definitions(job: Job, machine: Machine): Definition[];
  /** What is there now; empty if nothing is. */
  installed(machine: Machine): Definition[];
  isActive(machine: Machine): boolean;
  install(job: Job, machine: Machine): void;
  uninstall(machine: Machine): void;
}

export function realMachine(host: Host, store: Store): Machine {
  const run: Runner = ([program = "", ...args], input) => {
    // Messages are read in English, to tell "no crontab" from a failure.
    const env = { ...host.env, LC_ALL: "C" };
    const { status, stdout, stderr, error } = spawnSync(program, args, { env, input, timeout: RUN_TIMEOUT_MS });
    const missing = codeOf(error) === "ENOENT";
    return {
      ok: status === 0,
      missing,
      stdout: stdout ?? Buffer.alloc(0),
      stderr: `${stderr ?? ""}` || (error?.message ?? ""),
    };
  };
  return { host, store, userId: process.getuid?.() ?? 0, run };
}

export function failure(argv: string[], { missing, stderr }: Ran): UserError {
  const cause = missing
    ? `There is no ${argv[0]} on this machine.`
    : `\`${argv.join(" ")}\` failed: ${oneLine(stderr)}`;
  return new UserError(`${cause}\n\`toldyou schedule install --print\` shows the job, to set up by hand.`);
}

export function mustRun({ run }: Machine, argv: string[], input?: Buffer): void {
  const ran = run(argv, input);
  if (!ran.ok) throw failure(argv, ran);
}

export function writeDefinition(path: string, content: string | Buffer): void {
  writeUserFile(path, content, PRIVATE_FILE);
}

/** Those of the files that exist. */
export function readDefinitions(paths: string[]): Definition[] {
  return paths.flatMap((path) => {
    const text = readText(path);
    return text === undefined ? [] : [{ path, text }];
  });
}

export function xmlText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
