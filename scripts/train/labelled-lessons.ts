import { readdirSync } from "node:fs";
import { listPrompts } from "../../src/history/moments.ts";
import { ownWords } from "../../src/text/own-words.ts";
import type { LabelledHistory, PromptLabel } from "./corpus.ts";
import { writtenLines } from "./written-lines.ts";

export interface TypedPrompt {
  /** The person's own words. */
  own: string;
  label: PromptLabel | undefined;
}

/** A history's prompts, oldest first, and the instructions that recur in it. */
export interface PromptHistory {
  owner: string;
  prompts: TypedPrompt[];
  /** `members` holds places in `prompts`. `size` also counts the members that no reader found. */
  lessons: { rule: string; members: number[]; size: number }[];
}

export async function readPromptHistories(corpus: LabelledHistory[]): Promise<PromptHistory[]> {
  const histories: PromptHistory[] = [];
  for (const { owner, lessons, read, promptAt } of corpus) {
    const prompts = (await read((history) => listPrompts(history)))
      .filter(({ via }) => via !== "resent")
      .sort((a, b) => a.at.localeCompare(b.at))
      .map((one) => ({ own: ownWords(one.text, { pasted: one.pasted, keepInline: true }), label: promptAt(one) }));
    const placesOf = (ids: string[]) => prompts.flatMap(({ label }, at) => (label && ids.includes(label.id) ? at : []));
    histories.push({
      owner,
      prompts,
      lessons: lessons
        .filter(({ kind }) => kind === "instruction")
        .map(({ rule, members }) => ({ rule, members: placesOf(members), size: members.length })),
    });
  }
  return histories;
}

/** The model-written rules in examples/rules: for each language, for each rule, its wordings. */
export function writtenRules(): string[][][] {
  return readdirSync(new URL("examples/rules", import.meta.url))
    .sort()
    .map((file) => writtenLines(`rules/${file}`).map((line) => line.split(" | ")));
}
