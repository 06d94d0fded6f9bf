import { omit } from "es-toolkit";
import { ownWords } from "../../src/text/own-words.ts";
import { trainActs } from "./acts.ts";
import type { LabelledHistory } from "./corpus.ts";

/** The subjects of pushback are learnt as acts are. The examples in other.txt only show what none of them is. */
export async function train(corpus: LabelledHistory[]) {
  const texts: string[] = [];
  for (const { read } of corpus) {
    const rows = await read((history) =>
      history.sql<{ text: string }>("SELECT text FROM raw.placed WHERE kind = 'prompt' ORDER BY time, id"),
    );
    for (const { text } of rows) texts.push(ownWords(text));
  }
  return { subjects: omit(trainActs("subjects", texts), ["other"]) };
}
