import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "../../home/home.ts";
import { shortId } from "../../text/short-id.ts";

/** Exchanges are files, so that saving a paid reply never waits for the database. */
export const exchangeFolder = (store: Store) => join(store.folder, "deep");

export function exchangeFiles(store: Store): string[] {
  const folder = exchangeFolder(store);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /^[\w-]+\.json$/.test(name)) : [];
  return names.sort().map((name) => join(folder, name));
}

/** Changes when an exchange does. Every scan asks for it, so it opens no file. */
export function exchangesStamp(store: Store): string {
  const stats = exchangeFiles(store).flatMap((file) => statSync(file, { throwIfNoEntry: false }) ?? []);
  return shortId(...stats.flatMap(({ size, mtimeMs }) => [size, mtimeMs]));
}
