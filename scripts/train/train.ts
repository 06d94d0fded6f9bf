// npm run train -- CORPUS LABELS: see docs/detector.md.
import { program } from "commander";
import { readCorpus, readLabels } from "./corpus.ts";
import { saveModel } from "./save-model.ts";
import { trainModel } from "./train-model.ts";

await program
  .name("npm run train --")
  .argument("<corpus>", "a folder of histories, each named OWNER+REPOSITORY")
  .argument("<labels>", "prompts.jsonl, or its folder")
  .action(async (corpus: string, labels: string) => {
    saveModel(trainModel(await readCorpus(corpus, readLabels(labels))));
  })
  .parseAsync();
