import type { Loaders } from "./loaders.ts";
import type { Stamps } from "./stamps.ts";

export type LoaderName = keyof Loaders;
export type ParametersOf<Name extends LoaderName> = Parameters<Loaders[Name]>[1];
export type ResultOf<Name extends LoaderName> = Awaited<ReturnType<Loaders[Name]>>;

export interface Request {
  name: LoaderName;
  parameters: unknown;
}

export interface Outcome<Value = unknown> {
  value?: Value;
  error?: string;
}

/** `stamps` are those of the store when it was asked. */
export type Answer = Outcome & { stamps: Stamps };

export type Cache = ReadonlyMap<string, Answer>;

/** The cached value or error, or neither while it loads. Asking for something starts its load. */
export type Ask = <Name extends LoaderName>(name: Name, parameters: ParametersOf<Name>) => Outcome<ResultOf<Name>>;

const MAX_ANSWERS = 200;

const FOLLOWS: Record<LoaderName, (keyof Stamps)[]> = {
  queue: ["history", "journal"],
  audit: ["history", "journal"],
  effects: ["history", "journal"],
  rules: ["history", "journal"],
  conversation: ["history", "journal"],
  reach: ["history", "journal"],
  team: ["history", "journal"],
  intake: ["journal"],
  evidence: ["history"],
  backtest: ["history"],
  lessonFrom: ["history"],
  saying: ["history"],
  known: ["history", "journal"],
  proposedCheck: ["history"],
  sources: ["history"],
  job: ["history", "journal"],
  moments: [],
};

export const keyOf = ({ name, parameters }: Request) => `${name} ${JSON.stringify(parameters)}`;

/** A stale answer stays on the screen until its successor arrives. */
export function isFresh(cache: Cache, request: Request, now: Stamps): boolean {
  const answer = cache.get(keyOf(request));
  return answer !== undefined && FOLLOWS[request.name].every((file) => answer.stamps[file] === now[file]);
}

export function remember(cache: Cache, request: Request, answer: Answer): Cache {
  const key = keyOf(request);
  const others = [...cache].filter(([other]) => other !== key);
  return new Map([...others.slice(1 - MAX_ANSWERS), [key, answer]]);
}
