import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Audit, Measure, Request } from "./audit.ts";
import { type Base, ratesPerCommand, splitRates } from "./compare.ts";
import type { Occurrence } from "./matching-commands.ts";
import type { Mentions, WantedSet } from "./phrases.ts";
import { ANY_REQUEST, type MinedRequest } from "./requests.ts";
import { type PromptSelector, promptsIn } from "./selector.ts";
import type { Basis } from "./tallies.ts";

const MAX_REQUESTS_COMPARED = 20;

export interface CountedMeasure extends Measure {
  narrowed: Omit<PromptSelector, "list">;
  /** Oldest first. */
  prompts: Occurrence[];
}

/** The phrase sets and requests that the audit has counted, with their prompts. */
export interface PromptGroups {
  sets: WantedSet[];
  mentions: Mentions;
  mined: MinedRequest[];
  requests: Request[];
}

type Marked = Occurrence & { pushback: boolean; repeat: boolean };

/** Every rate of the audit again: on each side of a date, against matching commands, or both. */
export async function compareMeasures(
  history: History,
  found: PromptGroups,
  { filter, split, per, basis }: { filter: Filter; basis: Basis; split?: string; per?: string },
): Promise<Pick<Audit, "split" | "per">> {
  if (split === undefined && per === undefined) return { split: null, per: null };
  const prompts = await history.query<Marked>("audit/prompt-marks");
  const measures = measuresOf(prompts, found).map((one) => ({
    ...one,
    narrowed: { ...one.narrowed, ...basis.compared },
  }));
  const base: Base =
    per === undefined
      ? { unit: "prompt", occurrences: prompts, open: promptsIn(filter, basis.compared) }
      : await commandBase(history, per, filter);
  return {
    split: split === undefined ? null : splitRates(measures, base, split, filter),
    per: per === undefined ? null : ratesPerCommand(measures, base, per, filter),
  };
}

async function commandBase(history: History, pattern: string, filter: Filter): Promise<Base> {
  const { readMatchingCommands } = await import("./matching-commands.ts");
  const occurrences = await readMatchingCommands(history, pattern, filter);
  return { unit: "command", occurrences, open: { list: "commands", ...filter, name: pattern } };
}

function measuresOf(prompts: Marked[], { sets, mentions, mined, requests }: PromptGroups): CountedMeasure[] {
  const among = (ids: string[]) => {
    const wanted = new Set(ids);
    return prompts.filter(({ id }) => wanted.has(id));
  };
  const saying = (kind: Measure["kind"], name: string, phrases: string[]) => ({
    kind,
    name,
    narrowed: { phrases },
    prompts: among(mentions(phrases).map(({ id }) => id)),
  });
  const making = (kind: Measure["kind"], name: string, request: string) => ({
    kind,
    name,
    narrowed: { request },
    prompts: among(mined.flatMap(({ id, prompts }) => (request === id || request === ANY_REQUEST ? prompts : []))),
  });
  return [
    {
      kind: "pushback",
      name: "pushback",
      narrowed: { pushback: true },
      prompts: prompts.filter((one) => one.pushback),
    },
    { kind: "repeats", name: "repeats", narrowed: { repeat: true }, prompts: prompts.filter((one) => one.repeat) },
    making("kept typing", "what you keep typing", ANY_REQUEST),
    ...sets.flatMap(({ name, phrases }) => [
      ...(phrases.length > 1 ? [saying("phrase set", name, phrases)] : []),
      ...phrases.map((phrase) => saying("phrase", phrase, [phrase])),
    ]),
    ...requests.slice(0, MAX_REQUESTS_COMPARED).map(({ id, example }) => making("request", example, id)),
  ];
}
