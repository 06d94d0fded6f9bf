import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Host, Store } from "../../home/home.ts";
import { packageFile } from "../../package-file.ts";
import type { Outcome, Request } from "./cache.ts";
import type { JobResult, runJob } from "./model-jobs.ts";

/** A job, and the back end that the person agreed to. */
export type Order = Parameters<typeof runJob>[1];

/** Where the screen's data comes from. */
export interface Source {
  load(request: Request, onWait: (reason: string) => void): Promise<unknown>;
  askModel(order: Order, onProgress: (text: string) => void): Promise<JobResult>;
  close(): Promise<void>;
}

export interface Question {
  id: number;
  request: Request | Order;
  store: Store;
  host: Omit<Host, "now">;
  now: Date;
}

export type Reply = Outcome & { id: number; waiting?: string };

/** Processes and not threads: one can be killed in the middle of a query, so quitting never waits for that. */
export function workerSource(store: Store, host: Host): Source {
  const [reader, asker] = [startWorker(store, host), startWorker(store, host)];
  return {
    load: reader.ask,
    askModel: asker.ask<JobResult>,
    async close() {
      // The second has an agent's program to stop, and its files to remove.
      await Promise.all([reader.stop("SIGKILL"), asker.stop("SIGTERM")]);
    },
  };
}

/** Its process starts with the first question. */
function startWorker(store: Store, { now, ...host }: Host) {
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
    ask: <Value>(request: Question["request"], onWait: (reason: string) => void) =>
      new Promise<Value>((resolve, reject) => {
        const id = asked++;
        listeners.set(id, ({ waiting, error, value }) => {
          if (waiting) return onWait(waiting);
          listeners.delete(id);
          return error === undefined ? resolve(value as Value) : reject(new Error(error));
        });
        worker ??= start();
        worker.send({ id, request, store, host: { ...host, env: { ...host.env } }, now: now() } satisfies Question);
      }),

    async stop(signal: NodeJS.Signals) {
      if (worker?.kill(signal)) await once(worker, "exit");
    },
  };
}
