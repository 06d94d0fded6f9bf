import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Host, Store } from "../../home/home.ts";
import { packageFile } from "../../package-file.ts";
import type { Outcome, Request } from "./cache.ts";

/** Where the screen's data comes from. */
export interface Source {
  load(request: Request, onWait: (reason: string) => void): Promise<unknown>;
  close(): Promise<void>;
}

export interface Question {
  id: number;
  request: Request;
  store: Store;
  host: Omit<Host, "now">;
  now: Date;
}

export type Reply = Outcome & { id: number; waiting?: string };

/** A process and not a thread: it can be killed in the middle of a query, so quitting never waits for one. */
export function workerSource(store: Store, { now, ...host }: Host): Source {
  const listeners = new Map<number, (reply: Reply) => void>();
  let worker: ChildProcess | undefined;
  let asked = 0;

  function start(): ChildProcess {
    const child = fork(packageFile("dist/tui-worker.js"), {
      env: host.env,
      execArgv: [],
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    const fail = (cause: unknown) => {
      worker = undefined;
      const error = `The process that reads the history ended (${cause}). R tries again.`;
      for (const [id, listener] of listeners) listener({ id, error });
    };
    child.on("message", (reply: Reply) => listeners.get(reply.id)?.(reply));
    return child.on("error", fail).on("exit", (code, signal) => fail(signal ?? `exit code ${code}`));
  }

  return {
    load: (request, onWait) =>
      new Promise((resolve, reject) => {
        const id = asked++;
        listeners.set(id, ({ waiting, error, value }) => {
          if (waiting) return onWait(waiting);
          listeners.delete(id);
          return error === undefined ? resolve(value) : reject(new Error(error));
        });
        worker ??= start();
        worker.send({ id, request, store, host: { ...host, env: { ...host.env } }, now: now() } satisfies Question);
      }),

    async close() {
      if (worker?.kill("SIGKILL")) await once(worker, "exit");
    },
  };
}
