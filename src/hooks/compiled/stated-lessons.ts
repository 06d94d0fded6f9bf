// Which lessons a checkout's instruction files give to an agent already. Parsing Markdown is too slow for a hook, so
// the answer is kept until one of those files, or a lesson, changes.
import { existsSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { AGENTS } from "../../agents/agents.ts";
import type { Host, Store } from "../../home/home.ts";
import { hookFile, readVerified } from "../state/files.ts";
import { versionOf } from "../state/fingerprint.ts";
import type { Index } from "./index-file.ts";

/** Where an agent is working, and the lessons in force. */
export interface Checkout {
  host: Host;
  store: Store;
  agent: string;
  index: Index;
  place: { top: string };
}

export interface StatedLessons {
  /** Of the index whose lessons were looked for. */
  fingerprint: string;
  /** Each path that was looked at, from the checkout's top, and its version then. */
  sources: [path: string, version: string][];
  ids: string[];
}

export async function statedLessons(checkout: Checkout): Promise<string[]> {
  const { store, agent, index, place } = checkout;
  const { files = [], rulesFolder } = AGENTS.find(({ name }) => name === agent)?.instructions ?? {};
  const paths = [...files.flat(), ...(rulesFolder ? [rulesFolder.path] : [])];
  if (!paths.some((path) => existsSync(join(place.top, path)))) return [];
  // Named by the folder's inode, so that nothing here names a project that the person may later forget.
  const file = hookFile(store, "stated", `${agent}-${statSync(place.top).ino}`);
  try {
    const { fingerprint, sources, ids }: StatedLessons = JSON.parse(String(readVerified(file)));
    const unchanged = sources.every(([path, version]) => versionOf(resolve(place.top, path)) === version);
    if (fingerprint === index.fingerprint && sources.length > 0 && unchanged) return [...ids];
  } catch {
    // Missing or damaged: it is made again.
  }
  const { compileStated } = await import("./compile-stated.ts");
  return compileStated(checkout, file);
}
