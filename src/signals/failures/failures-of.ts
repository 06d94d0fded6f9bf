import { millisecondsInMinute } from "date-fns/constants";
import { once } from "es-toolkit";
import type { Vector } from "../../model/features.ts";
import { loadLinear, probability } from "../../model/linear.ts";
import weights from "../../model/weights/failures.json" with { type: "json" };
import { bounded, hasFailed, isCommand, type SessionMoment, type SessionPlace, storedCommand } from "./calls.ts";
import { diagnose, KNOWN_CAUSES, showsFindings } from "./diagnose.ts";
import type { Cost, Failure } from "./failure.ts";
import { featuresOf } from "./features.ts";
import { signatureOf } from "./signature.ts";

/** A fix is looked for among this many calls after a failure. Nothing further away bears on it. */
const WINDOW_CALLS = 16;

// A longer silence is mostly a person who has not yet answered a permission prompt.
const MAX_PAUSE_MINUTES = 10;

export type Judge = (features: Vector, id: string) => Pick<Failure, "avoidable" | "outage">;

const models = once(() => ({ avoidable: loadLinear(weights.avoidable), outage: loadLinear(weights.outage) }));

const shippedJudge: Judge = (features) => ({
  avoidable: Number(probability(models().avoidable, features).toFixed(3)),
  outage: probability(models().outage, features) > 0.5,
});

/** The failed shell and MCP calls among one session's moments, which are in order. It reads nothing else. */
export function failuresOf(
  all: SessionMoment[],
  session: SessionPlace,
  judge = shippedJudge,
  known = KNOWN_CAUSES,
): Failure[] {
  const moments = all.filter(({ kind }) => kind === "call" || kind === "usage" || kind === "prompt");
  const places = moments.flatMap(({ kind }, at) => (kind === "call" ? at : []));
  const calls = places.map((at) => moments[at] as SessionMoment);
  const found = calls.flatMap((call, index) => {
    if (!hasFailed(call) || !isCommand(call)) return [];
    const hidden = call.outcome === "ok";
    // Findings behind a pipe are honest failures, and there are too many to keep.
    if (hidden && showsFindings(call)) return [];
    const after = calls.slice(index + 1, index + 1 + WINDOW_CALLS);
    const diagnosis = diagnose(call, after, session, known);
    const { command, line, cause, subject, fix } = diagnosis;
    const failure = {
      ...{ id: call.id, time: call.time, tool: call.tool === "shell" ? "shell" : (call.name ?? ""), hidden },
      ...{ command: storedCommand(command), line: line.toWellFormed(), cause, subject: bounded(subject), fix },
      ...signatureOf(diagnosis),
      ...judge(featuresOf(diagnosis, after), call.id),
    };
    return {
      failure,
      index,
      end:
        index +
        1 +
        Math.max(
          0,
          after.findIndex(({ id }) => id === fix?.id),
        ),
    };
  });
  return found.map(({ failure, index, end }, at) => {
    // Several tries before one fix share the way to it, so that their costs add up to the whole.
    const nextTry = found.slice(at + 1, at + WINDOW_CALLS).find((next) => next.end === end && next.failure.fix);
    const until = places[nextTry?.index ?? end] ?? moments.length;
    return { ...failure, cost: costOf(moments.slice(places[index], until + 1), (nextTry?.index ?? end) - index) };
  });
}

function costOf(moments: SessionMoment[], calls: number): Cost {
  let [minutes, tokens] = [0, 0];
  for (const [at, { kind, time, inputTokens, outputTokens }] of moments.entries()) {
    const pause = (time - (moments[at - 1]?.time ?? time)) / millisecondsInMinute;
    if (kind !== "prompt") minutes += Math.max(0, Math.min(pause, MAX_PAUSE_MINUTES));
    tokens += (inputTokens ?? 0) + (outputTokens ?? 0);
  }
  return { calls, minutes: Number(minutes.toFixed(3)), tokens };
}
