import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { groupBy } from "../text/group-by.ts";
import type { NextStep, StoppedCalls } from "./audit.ts";

interface StoppedCall {
  id: string;
  outcome: StoppedCalls["outcome"];
  tool: string;
  step: NextStep;
}

export function readStoppedCalls(history: History, filter: Filter): Promise<StoppedCall[]> {
  return history.query("audit/stopped-calls", { filter });
}

export function countStoppedCalls(calls: StoppedCall[], filter: Filter): StoppedCalls[] {
  return (["rejected", "blocked"] as const).flatMap((outcome) => {
    const own = calls.filter((call) => call.outcome === outcome);
    if (own.length === 0) return [];
    const open = { list: outcome, ...filter };
    const tally = <Name extends string>(nameOf: (call: StoppedCall) => Name) =>
      Array.from(groupBy(own, nameOf), ([name, { length }]) => ({
        name,
        calls: { count: length, open: { ...open, name } },
      })).sort((one, other) => other.calls.count - one.calls.count);
    return {
      outcome,
      calls: { count: own.length, open },
      next: tally(({ step }) => step).map(({ name, calls }) => ({ step: name, calls })),
      tools: tally(({ tool }) => tool).map(({ name, calls }) => ({ tool: name, calls })),
    };
  });
}
