import { differenceBy } from "es-toolkit";
import { readConfig } from "../home/config.ts";
import type { Host, Store } from "../home/home.ts";
import type { BackendName, DeepSettings } from "../home/settings/deep.ts";
import type { Exchange } from "../mining/deep/exchange.ts";
import { removeExchange, writeExchange } from "../mining/deep/exchanges.ts";
import { readHistory } from "../scan/derive/current.ts";
import { UserError } from "../text/user-error.ts";
import { type Backend, TooLong } from "./backends/backend.ts";
import { apiKeyOf, installedClient, openBackend } from "./backends/choose.ts";
import { type Extent, extentOf } from "./extent.ts";
import { heldLines, type PlanOptions, planRequests } from "./plan.ts";
import { type Limits, type Request, roomIn } from "./request.ts";
import { alone, type DeepCandidate, markUnusable, mineReplies, saveReply } from "./save.ts";

/** Enough for the longest line beside what is known. */
const MIN_ROOM_TOKENS = 500;

export interface DeepOptions extends PlanOptions {
  backend?: BackendName;
  dryRun?: boolean;
  /** Nobody was asked, so `deep.maxInputTokens` bounds the run whatever the back end. */
  unattended?: boolean;
  signal?: AbortSignal;
  /** Called once, before anything is sent. It throws to send nothing. */
  onStart?: (extent: Extent) => void | Promise<void>;
  onRequest?: (progress: Progress) => void;
}

export interface Progress {
  purpose: Exchange["purpose"];
  number: number;
  of: number;
}

export interface DeepReport {
  /** Of the first request that got no usable reply, if one did. */
  status: "answered" | "refused" | "cut off" | "malformed";
  detail?: string;
  inputTokens: number;
  outputTokens: number;
  /** The rules that joined the queue. */
  candidates: DeepCandidate[];
  /** Citations of lines and labels that were not sent. */
  unknownCitations: number;
  /** Prompts and failures that were paid for, and got no usable reply. */
  unanswered: number;
}

export type DeepResult =
  | { status: "busy" }
  | { status: "nothing to send"; unanswered: number }
  | ({ status: "dry run"; texts: string[] } & Extent)
  | (DeepReport & Extent);

type Place = { host: Host; store: Store };

/** The one that was asked for or configured, else the API where its key is set, else an installed agent. */
export async function backendFor({ host, store }: Place, options: DeepOptions): Promise<Backend> {
  const settings = readConfig(store).deep;
  async function usedAgents(): Promise<string[]> {
    const mostUsedFirst = "SELECT agent FROM sessions GROUP BY agent ORDER BY sum(prompts) DESC, agent";
    const rows = await readHistory(store, (history) => history.sql<{ agent: string }>(mostUsedFirst), options);
    return rows.map(({ agent }) => agent);
  }
  const name =
    options.backend ?? settings.backend ?? (apiKeyOf(host) ? "api" : installedClient(host, await usedAgents()));
  return openBackend(name, { host, store, settings }, options.dryRun);
}

/** Has a model read what is new. Each reply is saved as it comes, so a run that stops loses at most one request. */
export async function deepScan(host: Host, store: Store, options: DeepOptions = {}): Promise<DeepResult> {
  const place = { host, store };
  const backend = await backendFor(place, options);
  const { limits, budget } = limitsOf(backend, readConfig(store).deep, options.unattended);
  const report: DeepReport = {
    ...{ status: "answered", candidates: [], inputTokens: 0, outputTokens: 0 },
    unknownCitations: 0,
    unanswered: 0,
  };
  let extent: Extent | undefined;

  async function sendAll(purpose: Exchange["purpose"]): Promise<void> {
    const planned = await planRequests(purpose, place, limits, options);
    const requests = withinBudget(planned.filter(hasText), budget);
    if (requests.length > 0 && !extent) {
      extent = extentOf(backend, requests, planned);
      await options.onStart?.(extent);
    }
    // Conversations that hold only bare orders count as read.
    for (const { exchange } of planned.filter((request) => !hasText(request))) {
      writeExchange(store, { ...exchange, at: host.now().toISOString(), model: "", status: "answered" });
    }
    for (const [index, request] of requests.entries()) {
      options.onRequest?.({ purpose, number: index + 1, of: requests.length });
      try {
        await send(place, backend, request, report, options.signal ?? new AbortController().signal);
      } catch (error) {
        // Smaller requests may fit. The instructions are as long in each, so it is the rest that is halved.
        const room = roomIn(purpose, request.tokens);
        if (!(error instanceof TooLong) || room < MIN_ROOM_TOKENS) throw error;
        limits.tokens = Math.floor(request.tokens - room / 2);
        return sendAll(purpose);
      }
    }
  }

  if (options.dryRun) {
    const readings = (await planRequests("read", place, limits, options)).filter(hasText);
    const planned = readings.length > 0 ? readings : await planRequests("merge", place, limits, options);
    const requests = withinBudget(planned, budget);
    if (requests.length === 0) return { status: "nothing to send", unanswered: heldLines(store) };
    return {
      status: "dry run",
      ...extentOf(backend, requests, planned),
      texts: requests.map(({ question }) => question.text),
    };
  }
  return alone(store, async (): Promise<DeepResult> => {
    const before = await mineReplies(store, options);
    try {
      await sendAll("read");
      await sendAll("merge");
    } finally {
      if (extent) report.candidates = differenceBy(await mineReplies(store, options), before, ({ id }) => id);
    }
    const unanswered = heldLines(store);
    return extent ? { ...extent, ...report, unanswered } : { status: "nothing to send", unanswered };
  });
}

const hasText = ({ exchange }: Request) => exchange.purpose === "merge" || exchange.lines.length > 0;

function limitsOf({ name, maxRequestTokens }: Backend, settings: DeepSettings, unattended = false) {
  const budget = name === "api" || unattended ? settings.maxInputTokens : Infinity;
  const limits: Limits = {
    tokens: Math.min(maxRequestTokens, budget),
    families: name === "api" ? settings.maxFamilies : Infinity,
  };
  if (roomIn("read", limits.tokens) >= MIN_ROOM_TOKENS) return { limits, budget };
  const cause = budget < maxRequestTokens ? `deep.maxInputTokens is ${budget}` : "the model's context is small";
  throw new UserError(`${cause}, which leaves no room beside the instructions. Nothing was sent.\nRaise it.`);
}

function withinBudget(requests: Request[], budget: number): Request[] {
  let spent = 0;
  return requests.filter(({ tokens }, index) => {
    spent += tokens;
    return index === 0 || spent <= budget;
  });
}

async function send(
  { host, store }: Place,
  backend: Backend,
  request: Request,
  report: DeepReport,
  signal: AbortSignal,
) {
  signal.throwIfAborted();
  // Written first: it proves that a reply can be saved, and what the API may bill after a kill is not sent again.
  const status = backend.name === "api" ? "sent" : "written";
  const sent: Exchange = { ...request.exchange, at: host.now().toISOString(), model: backend.name, status };
  writeExchange(store, sent);
  const answer = await backend.ask(request.question, signal).catch((error: unknown) => {
    removeExchange(store, sent);
    signal.throwIfAborted();
    throw error;
  });
  const { inputTokens, outputTokens, model = backend.name } = answer;
  report.inputTokens += inputTokens;
  report.outputTokens += outputTokens;
  const saved =
    answer.ending === "answered"
      ? saveReply(store, sent, answer.text, { model, inputTokens, outputTokens, local: backend.name === "local" })
      : answer.advice;
  if (typeof saved === "number") {
    report.unknownCitations += saved;
    return;
  }
  const ending = answer.ending === "answered" ? "malformed" : answer.ending;
  // A local model costs nothing to ask again.
  if (backend.name === "local") removeExchange(store, sent);
  else markUnusable(store, sent, ending);
  signal.throwIfAborted();
  if (report.status === "answered") Object.assign(report, { status: ending, detail: saved });
}
