// npm run train -- CORPUS LABELS [MODEL...]: see docs/detector.md.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Argument, program } from "commander";
import { packageFile } from "../../src/package-file.ts";
import { shortId } from "../../src/text/short-id.ts";
import { messageOf } from "../../src/text/user-error.ts";
import { type LabelledHistory, readCorpus } from "./corpus.ts";

/** Returns the weights to store. With `measure`, it also prints how well it does on owners that it has not seen. */
type Trainer = (corpus: LabelledHistory[], options: { measure: boolean }) => Promise<object>;

/** In order: a model may use those before it. Each is imported in its turn, so that it reads their new weights. */
const TRAINERS: Record<string, () => Promise<{ train: Trainer }>> = {
  matcher: () => import("./matcher.ts"),
  instructions: () => import("./instructions.ts"),
  failures: () => import("./failures.ts"),
  pushback: () => import("./pushback.ts"),
  restatements: () => import("./restatements.ts"),
  subjects: () => import("./subjects.ts"),
  "talk-first": () => import("./talk-first.ts"),
};

/** With fewer, a fold would be left with too few owners to share any feature. */
const MIN_LABELLED_OWNERS = 8;

async function train(folder: string, labels: string, names: string[], options: { measure: boolean; stores?: string }) {
  const stores = options.stores ?? mkdtempSync(join(tmpdir(), "toldyou-train-"));
  try {
    const corpus = (await readCorpus(folder, labels, stores)).filter(({ prompts }) => prompts.length > 0);
    const owners = new Set(corpus.map(({ owner }) => owner)).size;
    if (owners < MIN_LABELLED_OWNERS) {
      throw new Error(
        `the labels match prompts of ${owners} owners, and training takes ${MIN_LABELLED_OWNERS}.\nCheck that their paths start inside ${folder}.`,
      );
    }
    for (const [name, load] of Object.entries(TRAINERS)) {
      if (names.length > 0 && !names.includes(name)) continue;
      const weights = await (await load()).train(corpus, options);
      const stored = { version: shortId(JSON.stringify(weights)), ...weights };
      writeFileSync(packageFile(`src/model/weights/${name}.json`), `${JSON.stringify(stored, null, 2)}\n`);
      console.error(`Wrote the weights of ${name}, trained on ${owners} owners.`);
    }
  } finally {
    if (!options.stores) rmSync(stores, { recursive: true, force: true });
  }
}

await program
  .name("npm run train --")
  .argument("<corpus>", "a folder of histories, each named OWNER+REPOSITORY")
  .argument("<labels>", "the folder of prompts.jsonl, failures.jsonl and lessons.jsonl")
  .addArgument(new Argument("[models...]", "train only these").choices(Object.keys(TRAINERS)))
  .option("--stores <folder>", "keep the loaded histories here, and use those that are here already")
  .option("--no-measure", "skip the cross-validation, which takes most of the time")
  .action(train)
  .parseAsync()
  .catch((error: unknown) => program.error(messageOf(error)));
