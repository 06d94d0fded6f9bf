import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { actFeatures, clauseWords } from "../../src/model/acts.ts";
import type { Vector } from "../../src/model/features.ts";
import type { StoredLinear } from "../../src/model/linear.ts";
import type { Speaker } from "../../src/signals/pushback/observe.ts";
import { fitLogistic } from "./logistic.ts";
import { writtenLines } from "./written-lines.ts";

const BACKGROUND_CLAUSES = 8000;
const WEIGHTS = { own: 3, otherAct: 1, background: 0.045 };

/** The model-written sentences in examples/: a file for each act, and a line for each sentence. */
export function writtenActs(speaker: Speaker): { act: string; text: string }[] {
  const folder = new URL(`examples/${speaker}/`, import.meta.url);
  return readdirSync(folder)
    .sort()
    .flatMap((file) => writtenLines(`${speaker}/${file}`).map((text) => ({ act: basename(file, ".txt"), text })));
}

/**
 * A model for each act. Real texts, with no label, show what is ordinary, so that the subject of a written sentence is
 * not taken for its act. Only n-grams of the written sentences get a weight.
 */
export function trainActs(speaker: Speaker, realTexts: string[]): Record<string, StoredLinear> {
  const written = writtenActs(speaker).map(({ act, text }) => ({
    act,
    features: keeping(actFeatures(clauseWords(text).flat()), () => true),
  }));
  const known = new Set(written.flatMap(({ features }) => [...features.indexes]));
  const real = realTexts.flatMap(clauseWords);
  const stride = Math.ceil(real.length / BACKGROUND_CLAUSES);
  const background = real
    .filter((_, place) => place % stride === 0)
    .map((clause) => keeping(actFeatures(clause), (index) => known.has(index)))
    .map((features) => ({ features, target: 0, weight: WEIGHTS.background, owner: undefined }));
  const models = [...new Set(written.map(({ act }) => act))].map((name) => {
    const examples = written.map(({ act, features }) => ({
      features,
      target: Number(act === name),
      weight: act === name ? WEIGHTS.own : WEIGHTS.otherAct,
      owner: undefined,
    }));
    return [name, fitLogistic([...examples, ...background], { penalty: 0.7, iterations: 30, minWeight: 0.08 })];
  });
  return Object.fromEntries(models);
}

function keeping({ indexes, values }: Vector, keeps: (index: number) => boolean): Vector {
  return { indexes: indexes.filter(keeps), values: values.filter((_, at) => keeps(indexes[at] as number)) };
}
