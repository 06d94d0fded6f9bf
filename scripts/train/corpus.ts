import { readFileSync, realpathSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import * as z from "zod";
import type { History } from "../../src/history/history.ts";
import { listPrompts } from "../../src/history/moments.ts";
import { type Observation, observe } from "../../src/signals/pushback/observe.ts";
import { readTurns } from "../../src/signals/pushback/turn.ts";
import { groupBy } from "../../src/text/group-by.ts";
import { withLoadedFolder } from "./load-folder.ts";

const labelSchema = z.object({
  verdict: z.enum(["correction", "failure", "none", "machine"]),
  repeat: z.boolean(),
  at: z.array(z.tuple([z.string(), z.number()])),
});

export type Label = Omit<z.output<typeof labelSchema>, "at">;

/** An unlabelled prompt stays in its session, as the context of the others. */
export type LabelledObservation = Observation & { label?: Label };

export interface Session {
  owner: string;
  prompts: LabelledObservation[];
}

/** `path` is prompts.jsonl, or the folder that holds it. */
export function readLabels(path: string): z.output<typeof labelSchema>[] {
  const text = readFileSync(statSync(path).isDirectory() ? join(path, "prompts.jsonl") : path, "utf8");
  const lines = text.split("\n").map((line) => line.trim());
  return lines.filter(Boolean).map((line) => labelSchema.parse(JSON.parse(line)));
}

/** Loads a folder of histories, each named OWNER+REPOSITORY, exactly as a scan would. */
export async function readCorpus(folder: string, labels: ReturnType<typeof readLabels>): Promise<Session[]> {
  const corpus = realpathSync(folder);
  return withLoadedFolder(corpus, (history) => labelledSessions(history, corpus, labels));
}

async function labelledSessions(history: History, corpus: string, labels: ReturnType<typeof readLabels>) {
  const labelAt = new Map(
    labels.flatMap((label) => label.at.map(([file, line]) => [`${join(corpus, file)}:${line}`, label])),
  );
  const bySession = groupBy(await listPrompts(history), ({ session }) => session);
  const turns = await readTurns(history, [...bySession.keys()]);
  return Array.from(turns, ([session, ofSession]): Session => {
    const own = bySession.get(session) ?? [];
    const labelOf = new Map(own.map(({ id, file, line }) => [id, labelAt.get(`${file}:${line}`)]));
    const [home = ""] = relative(corpus, own[0]?.file ?? "").split(sep);
    return {
      owner: home.replace(/\+.*/, ""),
      prompts: Array.from(observe(ofSession), (seen) => ({ ...seen, label: labelOf.get(seen.turn.id ?? "") })),
    };
  });
}
