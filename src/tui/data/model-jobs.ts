import { backendFor, deepScan } from "../../deep/deep-scan.ts";
import { describeExtent, describeOtherAgents, type Extent, extentOf } from "../../deep/extent.ts";
import { askForWording, rewriteRequest, type Wording } from "../../deep/rewrite.ts";
import type { Host, Store } from "../../home/home.ts";
import type { BackendName } from "../../home/settings/deep.ts";
import { plural } from "../../text/plural.ts";
import { UserError } from "../../text/user-error.ts";

/** What the review can ask of a model. */
export type Job = { kind: "deep scan" } | { kind: "rewrite"; wording: Wording; evidence: string[] };

export interface JobResult {
  message: string;
  wording?: Wording;
}

type Place = { host: Host; store: Store };

/** What the job would send, and to whom. Nothing of the history leaves the machine here. */
export async function describeJob(place: Place, job: Job): Promise<{ backend: BackendName; sentences: string[] }> {
  const backend = await backendFor(place, {});
  let extent: Extent;
  if (job.kind === "rewrite") extent = extentOf(backend, [await rewriteRequest(place, backend, job)]);
  else {
    const planned = await deepScan(place.host, place.store, { backend: backend.name, dryRun: true });
    if (planned.status !== "dry run") throw new UserError("a model has read everything already.");
    extent = { ...planned, recipient: backend.recipient };
  }
  const sentences = [`This would send ${describeExtent(extent)}.`, describeOtherAgents(extent)];
  return { backend: backend.name, sentences: sentences.filter((sentence) => sentence !== undefined) };
}

export async function runJob(
  place: Place,
  { job, backend: name }: { job: Job; backend: BackendName },
  onProgress: (text: string) => void,
  signal: AbortSignal,
): Promise<JobResult> {
  if (job.kind === "rewrite") {
    const backend = await backendFor(place, { backend: name });
    const wording = await askForWording(backend, await rewriteRequest(place, backend, job), signal);
    return { message: "The new wording is ready. Press w on that candidate.", wording };
  }
  const result = await deepScan(place.host, place.store, {
    ...{ backend: name, signal },
    onRequest: ({ purpose, number, of }) =>
      onProgress(`Deep scan: ${purpose === "read" ? "reading part" : "comparing, step"} ${number} of ${of}…`),
  });
  if (result.status === "busy") throw new UserError("another deep scan is running.");
  const found = `Deep scan: ${plural("candidates" in result ? result.candidates.length : 0, "new candidate")}`;
  if (result.status === "answered" || result.status === "nothing to send") return { message: `${found}.` };
  throw new UserError(`${found}, but one reply was ${result.status}.`);
}
