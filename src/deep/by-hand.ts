import { isUtf8 } from "node:buffer";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { differenceBy } from "es-toolkit";
import writeFileAtomic from "write-file-atomic";
import { findMoments } from "../history/moments.ts";
import { type Host, PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../home/home.ts";
import type { Exchange } from "../mining/deep/exchange.ts";
import { readExchanges, writeExchange } from "../mining/deep/exchanges.ts";
import { readHistory } from "../scan/derive/current.ts";
import { UserError } from "../text/user-error.ts";
import { MAX_REQUEST_TOKENS } from "./backends/backend.ts";
import { type PlanOptions, planRequests } from "./plan.ts";
import { alone, type DeepCandidate, mineReplies, saveReply } from "./save.ts";

const LIMITS = { tokens: MAX_REQUEST_TOKENS, families: Infinity };
const MODEL = "the model that you asked";

export interface WrittenRequest {
  /** The request is `NAME.txt`, and its reply is looked for in `NAME.json`. */
  name: string;
  moments: { id: string; file: string; line: number }[];
}

export interface HandResult {
  status: "requests written" | "replies read";
  /** Those that wait for a reply. */
  requests: WrittenRequest[];
  replies: number;
  candidates: DeepCandidate[];
  unknownCitations: number;
  /** The replies that could not be used. */
  faults: { file: string; reason: string }[];
}

type Place = { host: Host; store: Store };

/** Writes the requests for what is new into a folder, for the person to give to any model. */
export function writeRequests(place: Place, folder: string, options: PlanOptions) {
  return alone(place.store, async (): Promise<HandResult> => {
    const readings = await write("read", place, folder, options);
    const waiting = readings.length > 0 ? readings : await write("merge", place, folder, options);
    const requests = await described(place.store, waiting, options);
    return { status: "requests written", requests, replies: 0, candidates: [], unknownCitations: 0, faults: [] };
  });
}

/** Reads the replies in a folder. When all parts are answered, it writes any requests that compare them. */
export function readReplies(place: Place, folder: string, options: PlanOptions) {
  const { store } = place;
  return alone(store, async (): Promise<HandResult> => {
    const fileOf = ({ id }: Exchange, ending: string) => join(folder, `${id}.${ending}`);
    const ours = readExchanges(store).filter(
      (one) => existsSync(fileOf(one, "txt")) || existsSync(fileOf(one, "json")),
    );
    if (ours.length === 0) {
      throw new UserError(
        `${folder} holds no request of this history.\nWrite them with: toldyou scan --deep --requests DIR`,
      );
    }
    const before = await mineReplies(store, options);
    const result = { replies: 0, unknownCitations: 0, faults: [] as HandResult["faults"] };
    const unanswered: Exchange[] = [];
    for (const exchange of ours.filter(({ status }) => status !== "answered")) {
      const file = fileOf(exchange, "json");
      const saved = existsSync(file) ? saveFile(place, exchange, readFileSync(file)) : undefined;
      if (typeof saved === "string") result.faults.push({ file, reason: saved });
      if (typeof saved !== "number") unanswered.push(exchange);
      else Object.assign(result, { replies: result.replies + 1, unknownCitations: result.unknownCitations + saved });
    }
    const candidates = differenceBy(await mineReplies(store, options), before, ({ id }) => id);
    const waiting = unanswered.length > 0 ? unanswered : await write("merge", place, folder, options);
    return { status: "replies read", ...result, candidates, requests: await described(store, waiting, options) };
  });
}

function saveFile({ host, store }: Place, exchange: Exchange, bytes: Buffer): number | string {
  if (!isUtf8(bytes)) return "it is not saved as UTF-8";
  return saveReply(store, exchange, bytes.toString(), { at: host.now().toISOString() });
}

async function write(purpose: Exchange["purpose"], place: Place, folder: string, options: PlanOptions) {
  const requests = await planRequests(purpose, place, LIMITS, options);
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
  return requests.flatMap(({ exchange, question }) => {
    if (purpose === "read" && exchange.lines.length === 0) return [];
    const written: Exchange = { ...exchange, at: place.host.now().toISOString(), model: MODEL, status: "written" };
    writeFileAtomic.sync(join(folder, `${exchange.id}.txt`), question.text, { mode: PRIVATE_FILE });
    writeExchange(place.store, written);
    return written;
  });
}

function described(store: Store, exchanges: Exchange[], options: PlanOptions): Promise<WrittenRequest[]> {
  return readHistory(
    store,
    async (history) => {
      const requests = [];
      for (const { id: name, lines } of exchanges) {
        const moments = await findMoments(history, lines.flat());
        requests.push({ name, moments: moments.map(({ id, file, line }) => ({ id, file, line })) });
      }
      return requests;
    },
    options,
  );
}
