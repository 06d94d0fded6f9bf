// Fits the ranker of instructions, and prints how well it does on owners that it has not seen.
import { writeFileSync } from "node:fs";
import { packageFile } from "../../src/package-file.ts";
import { examplesOf, fitWeights, weightsWithoutOwner } from "./fit.ts";
import { readHistories } from "./histories.ts";
import { measures } from "./measure.ts";

const [corpus, labels] = process.argv.slice(2);
if (!corpus || !labels) {
  console.error("usage: tsx scripts/train-ranker/train.ts CORPUS LABELS");
  process.exit(2);
}

const histories = await readHistories(corpus, labels);
const weights = fitWeights(histories.flatMap(examplesOf));
writeFileSync(packageFile("src/mining/instructions/cluster/weights.json"), `${JSON.stringify(weights, null, 2)}\n`);

const withoutOwner = weightsWithoutOwner(histories);
console.table({
  "trained on all": measures(histories, () => weights),
  "each owner left out": measures(histories, ({ owner }) => withoutOwner.get(owner) ?? {}),
});
