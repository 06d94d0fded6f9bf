import { quantile } from "simple-statistics";
import { listPrompts } from "../../src/history/moments.ts";
import { actReader } from "../../src/model/acts.ts";
import type { Vector } from "../../src/model/features.ts";
import { loadLinear, probability, type StoredLinear } from "../../src/model/linear.ts";
import { decide, type StoredDetector, type Thresholds } from "../../src/signals/pushback/detect.ts";
import { echoesOf, repeatFeatures, verdictFeatures, type Weighed } from "../../src/signals/pushback/features.ts";
import { type ActReaders, observe, ownEnds } from "../../src/signals/pushback/observe.ts";
import { readTurns } from "../../src/signals/pushback/turn.ts";
import { groupBy } from "../../src/text/group-by.ts";
import { setApart } from "../../src/text/own-words.ts";
import { trainActs } from "./acts.ts";
import type { LabelledHistory } from "./corpus.ts";
import { foldsByOwner } from "./folds.ts";
import { type FitOptions, fitLogistic } from "./logistic.ts";
import { accuracy, bestThreshold } from "./measures.ts";
import { type Label, type LabelledSession, writtenSessions } from "./written-sessions.ts";

interface Prompt extends Weighed {
  owner: string | undefined;
  label: Label | undefined;
  weight: number;
  features: Vector;
  repeatIfPushback: number;
}

const MIN_OWNER_PUSHBACK = 25;

const isPushback = ({ verdict }: Label) => verdict === "correction" || verdict === "failure";

export async function train(corpus: LabelledHistory[], { measure }: { measure: boolean }): Promise<StoredDetector> {
  const real: LabelledSession[] = [];
  for (const history of corpus) real.push(...(await labelledSessions(history)));
  const turns = real.flatMap((session) => session.turns);
  const acts = {
    person: trainActs(
      "person",
      turns.map(({ text, pasted }) => ownEnds(setApart(text ?? "", { pasted }))),
    ),
    agent: trainActs(
      "agent",
      turns.map(({ opening }) => opening ?? ""),
    ),
  };
  const readers = { person: actReader(acts.person), agent: actReader(acts.agent) };
  const sessions = [...real, ...writtenSessions()].map((session) => promptsOf(session, readers));
  const prompts = sessions.flat();

  const pushback = fitAndPredict(prompts, "pushback", isPushback, { penalty: 1, minWeight: 0.01 });
  const kinds: FitOptions = { penalty: 1, iterations: 25, minWeight: 0.01 };
  const failure = fitAndPredict(prompts, "failure", ({ verdict }) => verdict === "failure", kinds);
  for (const session of sessions) {
    for (const [place, prompt] of session.entries()) {
      prompt.features = repeatFeatures(prompt.seen, echoesOf(session, place)).copy();
    }
  }
  const repeat = fitAndPredict(prompts, "repeatIfPushback", (label) => label.repeat, kinds);

  const trials = prompts.filter((prompt): prompt is Prompt & { label: Label } => Boolean(prompt.owner && prompt.label));
  const thresholds = {
    pushback: bestThreshold(trials.map((one) => ({ chance: one.pushback, actual: isPushback(one.label) }))),
    repeat: bestThreshold(
      trials.map((one) => ({ chance: one.pushback * one.repeatIfPushback, actual: one.label.repeat })),
    ),
  };
  if (measure) report(trials, thresholds, corpus);
  return { thresholds, pushback, failure, repeat, acts };
}

function labelledSessions({ read, owner, promptAt }: LabelledHistory): Promise<LabelledSession[]> {
  return read(async (history) => {
    const bySession = groupBy(await listPrompts(history), ({ session }) => session);
    return Array.from(await readTurns(history, [...bySession.keys()]), ([session, turns]) => ({
      owner,
      weight: 1,
      turns,
      labels: new Map(bySession.get(session)?.map((prompt) => [prompt.id, promptAt(prompt)])),
    }));
  });
}

function promptsOf({ owner, weight, turns, labels }: LabelledSession, readers: ActReaders): Prompt[] {
  return observe(turns, readers).map((seen) => ({
    ...{ seen, owner, weight, pushback: 0, failure: 0, repeatIfPushback: 0 },
    label: labels.get(seen.turn.id),
    features: verdictFeatures(seen).copy(),
  }));
}

/**
 * Fits one model, and sets each real prompt's probability by a model that has not seen its owner. The later models and
 * the thresholds are chosen on those, since that is what they will be given in use.
 */
function fitAndPredict(
  prompts: Prompt[],
  field: "pushback" | "failure" | "repeatIfPushback",
  holds: (label: Label) => boolean,
  options: FitOptions,
): StoredLinear {
  const fitTo = (seen: Prompt[]) =>
    fitLogistic(
      seen.flatMap(({ label, features, owner, weight }) =>
        label && (field === "pushback" || isPushback(label))
          ? { features, owner, target: Number(holds(label)), weight }
          : [],
      ),
      options,
    );
  const predict = (stored: StoredLinear, some: Prompt[]) => {
    const model = loadLinear(stored);
    for (const prompt of some) prompt[field] = probability(model, prompt.features);
  };
  const whole = fitTo(prompts);
  predict(whole, prompts);
  for (const { seen, unseen } of foldsByOwner(prompts)) predict(fitTo(seen), unseen);
  return whole;
}

/** A label whose prompt no reader found counts as missed. */
function report(trials: (Prompt & { label: Label })[], thresholds: Thresholds, corpus: LabelledHistory[]): void {
  const labels = corpus.flatMap(({ prompts }) => prompts);
  const measure = (some: typeof trials, holds: (label: Label) => boolean, actual?: number) =>
    accuracy(
      some.map((one) => ({ claimed: holds(decide(one, one.repeatIfPushback, thresholds)), actual: holds(one.label) })),
      actual,
    );
  const ofAll = (holds: (label: Label) => boolean) => measure(trials, holds, labels.filter(holds).length);
  const unspaced = trials.filter(({ seen }) => /[\u3040-\u9fff\uac00-\ud7af]/.test(seen.own));
  console.table({
    pushback: ofAll(isPushback),
    correction: ofAll(({ verdict }) => verdict === "correction"),
    failure: ofAll(({ verdict }) => verdict === "failure"),
    repeat: ofAll(({ repeat }) => repeat),
    "pushback in Chinese, Japanese or Korean": measure(unspaced, isPushback),
  });
  const scores = Array.from(groupBy(trials, ({ owner }) => owner).values(), (some) => measure(some, isPushback))
    .filter(({ actual }) => actual >= MIN_OWNER_PUSHBACK)
    .map(({ f1 }) => f1);
  if (scores.length === 0) return;
  const [least, median, most] = quantile(scores, [0, 0.5, 1]);
  console.log(`Pushback F1 of the ${scores.length} larger owners: ${least} to ${most}, median ${median}`);
}
