import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { parseObject } from "../../text/parse-object.ts";
import { UserError } from "../../text/user-error.ts";
import { type Exchange, exchangeSchema, fromVersion1 } from "./exchange.ts";
import { exchangeFiles, exchangeFolder } from "./folder.ts";

const EXCHANGE_VERSION = 2;

const fileOf = (store: Store, id: string) => join(exchangeFolder(store), `${id}.json`);

/** Oldest first. */
export function readExchanges(store: Store): Exchange[] {
  const exchanges = exchangeFiles(store).flatMap((file) => readExchange(file) ?? []);
  return exchanges.sort((a, b) => a.at.localeCompare(b.at) || b.purpose.localeCompare(a.purpose));
}

function readExchange(path: string): Exchange | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const written = parseObject<{ version?: number }>(text);
  if ((written?.version ?? 0) > EXCHANGE_VERSION) {
    throw new UserError(`${path} was written by a newer toldyou.\nUpgrade toldyou to use it.`);
  }
  const exchange = written?.version === 1 ? fromVersion1(written) : exchangeSchema.safeParse(written).data;
  if (exchange) return exchange;
  throw new UserError(`${path} is damaged.\nRestore it, or remove it and its prompts can be sent again.`);
}

/** A file that would not change is left alone, since a new time makes the next scan mine again. */
export function writeExchange(store: Store, exchange: Exchange): void {
  mkdirSync(exchangeFolder(store), { recursive: true, mode: PRIVATE_FOLDER });
  const text = `${JSON.stringify({ version: EXCHANGE_VERSION, ...exchange })}\n`;
  const file = fileOf(store, exchange.id);
  if (readText(file) !== text) writeFileAtomic.sync(file, text, { mode: PRIVATE_FILE });
}

export function removeExchange(store: Store, { id }: Pick<Exchange, "id">): void {
  rmSync(fileOf(store, id), { force: true });
}

/** Moves the replies over to the new ids of moments. */
export function renameDeepMoments(store: Store, renamed: (id: string) => string): void {
  for (const exchange of readExchanges(store)) {
    const { lines, passedOver, reopened, corrections, failureReports, repeats, notes } = exchange;
    const moved: Exchange = {
      ...exchange,
      lines: lines.map((line) => line.map(renamed)),
      passedOver: passedOver.map(renamed),
      reopened: reopened.map(renamed),
      corrections: corrections.map(renamed),
      failureReports: failureReports.map(renamed),
      repeats: repeats.map(renamed),
      notes: notes.map((note) => ({ ...note, moments: note.moments.map(renamed) })),
    };
    if (!isDeepStrictEqual(moved, exchange)) writeExchange(store, moved);
  }
}
