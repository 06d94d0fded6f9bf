import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import * as z from "zod";
import { PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../../home/home.ts";
import { readText } from "../../home/read-text.ts";
import { parseObject } from "../../text/parse-object.ts";
import { UserError } from "../../text/user-error.ts";

const EXCHANGE_VERSION = 1;

const exchangeSchema = z.object({
  id: z.string().regex(/^[\w-]+$/),
  at: z.string(),
  model: z.string(),
  /** The ids of the moments that were sent. Their text is not kept. */
  pitfalls: z.array(z.string()),
  /** The ids of the same families' other pitfalls, for which there was no room. */
  passedOver: z.array(z.string()),
  /** Null until a whole reply has arrived. */
  stopReason: z.string().nullable(),
  reply: z.string(),
  inputTokens: z.number(),
  outputTokens: z.number(),
});

/** One request and its reply. They are files, so that saving a paid reply never waits for the database. */
export type Exchange = z.output<typeof exchangeSchema>;

export const exchangeFolder = (store: Store) => join(store.folder, "deep");
const fileOf = (store: Store, id: string) => join(exchangeFolder(store), `${id}.json`);

/** Oldest first. */
export function readExchanges(store: Store): Exchange[] {
  const folder = exchangeFolder(store);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[\w-]+\.json$/.test(name)) : [];
  return names.sort().flatMap((name) => readExchange(join(folder, name)) ?? []);
}

function readExchange(path: string): Exchange | undefined {
  const text = readText(path);
  if (text === undefined) return undefined;
  const written = parseObject<{ version?: number }>(text);
  if ((written?.version ?? 0) > EXCHANGE_VERSION) {
    throw new UserError(`${path} was written by a newer toldyou.\nUpgrade toldyou to use it.`);
  }
  const { data } = exchangeSchema.safeParse(written);
  if (data) return data;
  throw new UserError(`${path} is damaged.\nRestore it, or remove it and its pitfalls can be sent again.`);
}

export function writeExchange(store: Store, exchange: Exchange): void {
  mkdirSync(exchangeFolder(store), { recursive: true, mode: PRIVATE_FOLDER });
  const text = `${JSON.stringify({ version: EXCHANGE_VERSION, ...exchange })}\n`;
  writeFileAtomic.sync(fileOf(store, exchange.id), text, { mode: PRIVATE_FILE });
}

export function removeExchange(store: Store, { id }: Exchange): void {
  rmSync(fileOf(store, id), { force: true });
}
