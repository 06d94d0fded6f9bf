import { on } from "node:events";
import { parentPort } from "node:worker_threads";
import { runReadJob } from "./read-job.ts";

// One at a time: the outcomes are matched with their jobs by order.
if (parentPort) for await (const [job] of on(parentPort, "message")) parentPort.postMessage(await runReadJob(job));
