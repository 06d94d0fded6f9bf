import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { listPrompts } from "../../src/history/moments.ts";
import type { Said } from "../../src/mining/instructions/said.ts";
import { shortId } from "../../src/text/short-id.ts";
import { withLoadedFolder } from "../train/load-folder.ts";

// The shipped detector has seen these prompts. On other people's it finds about this share of the pushback, and takes
// about this share of the rest for pushback, so the labels are spoiled to match.
const DETECTOR = { finds: 0.65, mistakes: 0.09 };

const places = z.array(z.tuple([z.string(), z.number()]));
const promptLabel = z.object({ id: z.string(), verdict: z.string(), general: z.boolean(), at: places });
const lessonLabel = z.object({ home: z.string(), kind: z.string(), rule: z.string(), members: z.array(z.string()) });

export type Lesson = z.output<typeof lessonLabel>;

export interface LabelledHistory {
  name: string;
  owner: string;
  said: Said[];
  lessons: Lesson[];
  /** By prompt id. A prompt that the labels leave unjudged is absent. */
  labels: Record<string, { id: string; file: string; general: boolean }>;
}

function readLines<Row>(path: string, schema: z.ZodType<Row>): Row[] {
  const lines = readFileSync(path, "utf8")
    .split("\n")
    .map((line) => line.trim());
  return lines.filter(Boolean).map((line) => schema.parse(JSON.parse(line)));
}

/** `corpus` holds one folder to a history, named OWNER+REPOSITORY. Each is loaded alone, as its owner would. */
export async function readHistories(corpus: string, labelFolder: string): Promise<LabelledHistory[]> {
  const root = realpathSync(corpus);
  const lessons = readLines(join(labelFolder, "lessons.jsonl"), lessonLabel).filter(
    ({ kind }) => kind === "instruction",
  );
  const labelAt = new Map(
    readLines(join(labelFolder, "prompts.jsonl"), promptLabel).flatMap((label) =>
      label.at.map(([file, line]) => [`${join(root, file)}:${line}`, label] as const),
    ),
  );
  const histories: LabelledHistory[] = [];
  for (const { name } of readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
    const { said, located } = await promptsIn(join(root, name));
    const labelled = located.flatMap(({ id, file, line }) => {
      const label = labelAt.get(`${file}:${line}`);
      return label ? [[id, { ...label, file }] as const] : [];
    });
    const labels = Object.fromEntries(labelled);
    histories.push({
      ...{ name, labels },
      owner: name.replace(/\+.*/, ""),
      said: said.map((prompt) => ({ ...prompt, verdict: spoiled(labels[prompt.id]) })),
      lessons: lessons.filter(({ home }) => home === name),
    });
  }
  return histories;
}

function spoiled({ id, verdict }: { id: string; verdict: string } = { id: "", verdict: "none" }): Said["verdict"] {
  const chance = Number.parseInt(shortId(id).slice(0, 4), 16) / 0x10000;
  if (verdict === "correction" || verdict === "failure") return chance < DETECTOR.finds ? verdict : "none";
  return chance < DETECTOR.mistakes ? "correction" : "none";
}

function promptsIn(folder: string) {
  return withLoadedFolder(folder, async (history) => ({
    said: await history.query<Said>("instructions/prompts"),
    located: await listPrompts(history),
  }));
}
