import { mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import writeFileAtomic from "write-file-atomic";
import { type Env, type Host, PRIVATE_FOLDER, type Store } from "../../home/home.ts";
import { UserError } from "../../text/user-error.ts";
import { shownReason } from "./backend.ts";

const TIME_LIMIT_MINUTES = 20;

export interface Ended {
  exitCode?: number;
  stdout: string;
  stderr: string;
}

/** An agent's command line program, set to run in a folder that holds nothing of the person's. */
export interface Client {
  folder: string;
  run(args: string[], options?: { input?: string; env?: Env }): Promise<Ended>;
  /** Writes a file for the program to read, and returns its path. */
  write(name: string, content: string): string;
  /** The error for a run that gave no reply. */
  failure(ended: Ended, reason?: string): UserError;
}

export interface ClientSetting {
  host: Host;
  store: Store;
  /** Where the program is installed. */
  program: string;
  model?: string;
}

/** The folder is always the same one, since the agents keep a record of each folder that they ran in. */
export async function withClient<Result>(
  name: string,
  { host, store, program }: ClientSetting,
  signal: AbortSignal,
  work: (client: Client) => Promise<Result>,
): Promise<Result> {
  const room = join(store.state, "deep-client");
  const [folder, temporary] = [join(room, "toldyou-deep-scan"), join(room, "tmp")];
  const clear = () => rmSync(room, { recursive: true, force: true, maxRetries: 3 });
  clear();
  for (const path of [folder, temporary]) mkdirSync(path, { recursive: true, mode: PRIVATE_FOLDER });

  const client: Client = {
    folder,
    async run(args, { input = "", env } = {}) {
      const ended = await execa(program, args, {
        cwd: folder,
        // An administrator's hooks cannot be switched off, and Gemini leaves failed requests in the temporary folder.
        env: { ...host.env, TOLDYOU_OFF: "1", TMPDIR: temporary, TEMP: temporary, ...env },
        extendEnv: false,
        input,
        cancelSignal: signal,
        timeout: TIME_LIMIT_MINUTES * 60_000,
        reject: false,
      });
      if (ended.timedOut) throw new UserError(`${name} gave no reply in ${TIME_LIMIT_MINUTES} minutes.`);
      return { exitCode: ended.exitCode, stdout: ended.stdout, stderr: ended.stderr || (ended.originalMessage ?? "") };
    },
    write(file, content) {
      const path = join(folder, file);
      mkdirSync(dirname(path), { recursive: true });
      writeFileAtomic.sync(path, content);
      return path;
    },
    failure({ exitCode, stdout, stderr }, reason) {
      const lines = (stderr.trim() || stdout.trim()).split("\n");
      const said = reason || lines.findLast((line) => /^\W*error\b/i.test(line)) || lines.at(-1);
      const cause = shownReason(said || `it exited with ${exitCode}`);
      return new UserError(
        `${name} gave no reply: ${cause}.\nCheck that it is up to date, logged in and within its limits.`,
      );
    },
  };
  return work(client).finally(clear);
}
