import { on } from "node:events";
import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { packageFile } from "../package-file.ts";
import { type ReadJob, type ReadOutcome, runReadJob } from "./read-job.ts";

/** Less than this is read sooner than a thread starts. */
const BYTES_PER_WORKER = 8 * 2 ** 20;
const MAX_WORKERS = 6;
/** Files handed to a worker ahead, so that it keeps reading while their results are stored. */
const JOBS_AHEAD = 24;

/** Reads files in worker threads, largest first. `take` gets each outcome, and holds the workers back while it runs. */
export async function readAll<Job extends ReadJob>(
  jobs: Job[],
  take: (job: Job, outcome: ReadOutcome) => Promise<void>,
): Promise<void> {
  const bytes = jobs.reduce((sum, job) => sum + job.bytes, 0);
  const count = Math.min(availableParallelism(), MAX_WORKERS, jobs.length, Math.floor(bytes / BYTES_PER_WORKER));
  if (count === 0) {
    for (const job of jobs) await take(job, await runReadJob(job));
    return;
  }

  const waiting = jobs.toSorted((a, b) => a.bytes - b.bytes);
  const workers = Array.from({ length: count }, () => new Worker(packageFile("dist/read-worker.js")));
  let taking = Promise.resolve();

  const lanes = workers.map((worker) => ({ worker, messages: on(worker, "message"), sent: [] as Job[] }));
  function send({ worker, sent }: (typeof lanes)[number]): void {
    const job = waiting.pop();
    if (!job) return;
    sent.push(job);
    worker.postMessage({ path: job.path, bytes: job.bytes, before: job.before, whole: job.whole } satisfies ReadJob);
  }
  for (let round = 0; round < JOBS_AHEAD; round++) lanes.forEach(send);

  try {
    await Promise.all(
      lanes.map(async (lane) => {
        for (let job = lane.sent.shift(); job; job = lane.sent.shift()) {
          const [outcome] = (await lane.messages.next()).value as [ReadOutcome];
          const done = job;
          taking = taking.then(() => take(done, outcome));
          await taking;
          send(lane);
        }
      }),
    );
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
