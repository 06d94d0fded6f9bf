import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";

export type Env = Record<string, string | undefined>;

/** The machine as toldyou sees it. It is passed in, so that tests never touch the real one. */
export interface Host {
  env: Env;
  userHome: string;
  platform: NodeJS.Platform;
  cwd: string;
  now: () => Date;
}

/** Where toldyou keeps its own files. */
export interface Store {
  folder: string;
  history: string;
  journal: string;
  config: string;
  state: string;
}

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

export function storeAt(folder: string): Store {
  return {
    folder,
    history: join(folder, "history.duckdb"),
    journal: join(folder, "journal.jsonl"),
    config: join(folder, "config.json"),
    state: join(folder, "state"),
  };
}

export function defaultStore(host: Omit<Host, "now">): Store {
  return storeAt(host.env.TOLDYOU_HOME ? resolve(host.cwd, host.env.TOLDYOU_HOME) : join(dataFolder(host), "toldyou"));
}

function dataFolder({ env, platform, userHome }: Omit<Host, "now">): string {
  if (platform === "darwin") return join(userHome, "Library", "Application Support");
  if (platform === "win32") return env.LOCALAPPDATA || join(userHome, "AppData", "Local");
  return env.XDG_DATA_HOME || join(userHome, ".local", "share");
}

export function createStore(store: Store): void {
  mkdirSync(store.state, { recursive: true, mode: PRIVATE_FOLDER });
}
