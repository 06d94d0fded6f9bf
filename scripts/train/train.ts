// npm run train -- CORPUS LABELS: see docs/detector.md.
import { program } from "commander";
import { messageOf } from "../../src/text/user-error.ts";
import { readCorpus, readLabels } from "./corpus.ts";
import { crossValidate } from "./cross-validate.ts";
import { printReport } from "./report.ts";
import { saveModel } from "./save-model.ts";
import { trainModel } from "./train-model.ts";

/** With fewer, an inner fold would be left with too few owners to share any feature. */
const MIN_LABELLED_OWNERS = 8;

async function train(corpus: string, labelsPath: string, { measure }: { measure: boolean }): Promise<void> {
  const labels = readLabels(labelsPath);
  const sessions = (await readCorpus(corpus, labels)).filter(({ prompts }) => prompts.some(({ label }) => label));
  const owners = new Set(sessions.map(({ owner }) => owner)).size;
  if (owners < MIN_LABELLED_OWNERS) {
    throw new Error(
      `the labels match prompts of ${owners} owners, and training takes ${MIN_LABELLED_OWNERS}.\nCheck that their paths start inside ${corpus}.`,
    );
  }
  saveModel(trainModel(sessions));
  console.error(`Wrote the weights, trained on ${owners} owners.`);
  if (measure) printReport(crossValidate(sessions), labels);
}

await program
  .name("npm run train --")
  .argument("<corpus>", "a folder of histories, each named OWNER+REPOSITORY")
  .argument("<labels>", "prompts.jsonl, or its folder")
  .option("--no-measure", "skip the cross-validation, which takes most of the time")
  .action(train)
  .parseAsync()
  .catch((error: unknown) => program.error(messageOf(error)));
