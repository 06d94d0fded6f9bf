import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { arrange } from "../../src/history/arrange.ts";
import { changedSessions } from "../../src/history/changed-sessions.ts";
import type { History } from "../../src/history/history.ts";
import { load } from "../../src/history/load.ts";
import { withHistory } from "../../src/history/open.ts";
import { planLoad } from "../../src/history/sources.ts";
import { storeAt } from "../../src/home/home.ts";
import { discoverIn } from "../../src/transcripts/discover.ts";

const at = z.array(z.tuple([z.string(), z.number()]));
const promptLabel = z.object({
  id: z.string(),
  verdict: z.enum(["correction", "failure", "none", "machine"]),
  repeat: z.boolean(),
  general: z.boolean(),
  quote: z.string().nullish(),
  rule: z.string().nullish(),
  disputed: z.boolean().optional(),
  at,
});
const failureLabel = z.object({ id: z.string(), cause: z.string(), at });
const lessonLabel = z.object({ home: z.string(), kind: z.string(), rule: z.string(), members: z.array(z.string()) });

export type PromptLabel = z.output<typeof promptLabel>;
export type FailureLabel = z.output<typeof failureLabel>;
export type LessonLabel = z.output<typeof lessonLabel>;
type Place = { file: string; line: number };

export interface LabelledHistory {
  name: string;
  owner: string;
  /** Every label of this history, whether or not a reader finds its moment. */
  prompts: PromptLabel[];
  failures: FailureLabel[];
  lessons: LessonLabel[];
  promptAt(place: Place): PromptLabel | undefined;
  failureAt(place: Place): FailureLabel | undefined;
  /** Opens the history, which is loaded and arranged, but neither judged nor mined. */
  read<Result>(work: (history: History) => Promise<Result>): Promise<Result>;
}

/** `folder` holds histories named OWNER+REPOSITORY. Each is loaded alone into `stores`, unless it is there already. */
export async function readCorpus(folder: string, labels: string, stores: string): Promise<LabelledHistory[]> {
  const root = realpathSync(folder);
  const prompts = readLines(join(labels, "prompts.jsonl"), promptLabel);
  const failures = readLines(join(labels, "failures.jsonl"), failureLabel);
  const lessons = readLines(join(labels, "lessons.jsonl"), lessonLabel);
  const finder = <Label extends { at: [string, number][] }>(all: Label[]) => {
    const byPlace = new Map(all.flatMap((one) => one.at.map(([file, line]) => [`${join(root, file)}:${line}`, one])));
    return ({ file, line }: Place) => byPlace.get(`${file}:${line}`);
  };
  const [promptAt, failureAt] = [finder(prompts), finder(failures)];

  const histories: LabelledHistory[] = [];
  for (const { name } of readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const store = storeAt(join(stores, name));
    const isNew = !existsSync(store.folder);
    mkdirSync(store.folder, { recursive: true });
    await withHistory(store, "write", async (history) => {
      if (isNew) await load(history, await planLoad(history, discoverIn([join(root, name)]).files, true));
      await arrange(history, await changedSessions(history));
    });
    const isOwn = (label: { at: [string, number][] }) => label.at[0]?.[0].startsWith(`${name}/`);
    histories.push({
      name,
      owner: name.replace(/\+.*/, ""),
      prompts: prompts.filter(isOwn),
      failures: failures.filter(isOwn),
      lessons: lessons.filter(({ home }) => home === name),
      promptAt,
      failureAt,
      read: (work) => withHistory(store, "read", work),
    });
  }
  return histories;
}

function readLines<Row>(path: string, schema: z.ZodType<Row>): Row[] {
  const lines = readFileSync(path, "utf8").split("\n");
  return lines.filter((line) => line.trim()).map((line) => schema.parse(JSON.parse(line.trim())));
}
