import { writeFileSync } from "node:fs";
import { packageFile } from "../../src/package-file.ts";
import type { Weights } from "../../src/signals/pushback/linear.ts";
import type { Model } from "../../src/signals/pushback/model.ts";
import { shortId } from "../../src/text/short-id.ts";

const DECIMALS = 3;

/** Writes weights.json, a feature to a line so that it diffs, and the version that is derived from it. */
export function saveModel({ pushback, repeat, thresholds }: Model): void {
  const stored = { thresholds, pushback: storedWeights(pushback), repeat: storedWeights(repeat) };
  const json = JSON.stringify(stored).replace(/(\],|\},|\{)"/g, '$1\n"');
  writeFileSync(packageFile("src/signals/pushback/weights.json"), `${json}\n`);
  writeFileSync(
    packageFile("src/signals/pushback/version.ts"),
    "/** A hash of the weights, written by `npm run train`. When it changes, the archive is judged again. */\n" +
      `export const DETECTOR_VERSION = "${shortId(json)}";\n`,
  );
}

function storedWeights(weights: Weights) {
  const rounded = (known: Map<string, number[]>) =>
    Array.from(known, ([name, values]) => [name, values.map((value) => Number(value.toFixed(DECIMALS)))]);
  const groups = Object.entries(weights).filter(([, known]) => known.size > 0);
  return Object.fromEntries(groups.map(([group, known]) => [group, Object.fromEntries(rounded(known))]));
}
