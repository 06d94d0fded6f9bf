import { once } from "es-toolkit";
import type { Verdict } from "../../history/moments.ts";
import { actReader } from "../../model/acts.ts";
import { type Linear, loadLinear, probability, type StoredLinear } from "../../model/linear.ts";
import shipped from "../../model/weights/pushback.json" with { type: "json" };
import { echoesOf, repeatFeatures, verdictFeatures, type Weighed } from "./features.ts";
import { type ActReaders, observe, type Speaker } from "./observe.ts";
import { reasonsFor } from "./reasons.ts";
import type { Turn } from "./turn.ts";

/** `failure` and `repeat` say what kind of pushback a prompt is, if it is any. */
type Models<Model> = Record<"pushback" | "failure" | "repeat", Model> & { thresholds: Thresholds };
export type Thresholds = Record<"pushback" | "repeat", number>;
export type StoredDetector = Models<StoredLinear> & { acts: Record<Speaker, Record<string, StoredLinear>> };
export type Detector = Models<Linear> & { readers: ActReaders };

export interface Judgement {
  /** The prompt's id. */
  prompt: string | null;
  verdict: Verdict;
  /** The estimated probability of pushback. */
  score: number;
  repeat: boolean;
  cues: string[];
}

export function loadDetector({ acts, pushback, failure, repeat, thresholds }: StoredDetector): Detector {
  return {
    readers: { person: actReader(acts.person), agent: actReader(acts.agent) },
    pushback: loadLinear(pushback),
    failure: loadLinear(failure),
    repeat: loadLinear(repeat),
    thresholds,
  };
}

const shippedDetector = once(() => loadDetector(shipped));

/** A judgement on each prompt of one session. It depends on those turns alone. */
export function judgeSession(turns: Turn[], detector = shippedDetector()): Judgement[] {
  const session = observe(turns, detector.readers).map((seen): Weighed => {
    const features = verdictFeatures(seen).view();
    return {
      seen,
      pushback: probability(detector.pushback, features),
      failure: probability(detector.failure, features),
    };
  });
  return session.map((weighed, place) => {
    const { seen, pushback } = weighed;
    // The probability of a repeat is at most that of pushback, so most prompts need no more work.
    const echoes = pushback >= detector.thresholds.repeat ? echoesOf(session, place) : undefined;
    const ifPushback = echoes ? probability(detector.repeat, repeatFeatures(seen, echoes).view()) : 0;
    const { verdict, repeat } = decide(weighed, ifPushback, detector.thresholds);
    const cues = verdict === "none" ? [] : reasonsFor(seen, verdict, repeat ? echoes : undefined, detector);
    return { prompt: seen.turn.id, verdict, score: Math.round(pushback * 1000) / 1000, repeat, cues };
  });
}

export function decide({ pushback, failure }: Weighed, repeatIfPushback: number, thresholds: Thresholds) {
  const repeat = pushback * repeatIfPushback >= thresholds.repeat;
  const kind = failure > 0.5 ? "failure" : "correction";
  const verdict: Verdict = repeat || pushback >= thresholds.pushback ? kind : "none";
  return { verdict, repeat };
}
