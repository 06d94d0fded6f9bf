import { resolve } from "node:path";
import { once } from "es-toolkit";
import type { Host, Store } from "../home/home.ts";
import type { Place } from "../policy/call.ts";
import type { GuardCall } from "../policy/guards/guard.ts";
import { findProject } from "../projects/find-project.ts";
import { detectStacks } from "../projects/stacks.ts";
import type { HookEvent } from "./adapters/event.ts";
import type { HookAgent } from "./agents.ts";
import type { Index } from "./compiled/index-file.ts";

/** A hook's surroundings. */
export interface Runtime {
  host: Host;
  store: Store;
  /** The file of the running bundle. An upgrade changes it, which makes the index stale. */
  programFile: string;
  /** Starts toldyou with these arguments, and does not wait for it. */
  startDetached(words: string[]): Promise<void>;
}

export interface Situation extends Runtime {
  agent: HookAgent;
  event: HookEvent;
  index: Index;
  place: Place & { top: string };
  /** The file of the session's record. */
  record: string;
  /** The sub-agent's id, or "" for the main agent. */
  listener: string;
  hintsAfterCall?: true;
}

/** A call, with the folders that its paths are relative to. */
export function callAt({ host, event, place }: Situation, given: GuardCall): GuardCall {
  return {
    ...given,
    cwd: given.cwd ? resolve(event.cwd, given.cwd) : event.cwd,
    home: host.userHome,
    get top() {
      return place.top;
    },
  };
}

/** Each fact is read from the disk when it is first needed. Most hooks need none. */
export function placeAt(folder: string, agent: string): Situation["place"] {
  const project = once(() => findProject(folder));
  const stacks = once(() => detectStacks(project().top));
  return {
    agent,
    get projects() {
      return project().ids;
    },
    get top() {
      return project().top;
    },
    get stacks() {
      return stacks();
    },
  };
}

/** For work that an agent can do without. With TOLDYOU_DEBUG, its faults are printed. */
export async function harmless<Result>(host: Host, work: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await work();
  } catch (error) {
    if (host.env.TOLDYOU_DEBUG) console.error(error);
    return undefined;
  }
}
