import type { Decisions } from "../lessons/journal.ts";
import { writtenKey } from "../mining/deep/exchange.ts";
import type { MergedNote } from "../mining/deep/notes.ts";
import { maskPrivate } from "../text/mask-private.ts";
import { oneLine } from "../text/terminal-safe.ts";
import { tokensIn } from "./backends/backend.ts";
import { shortened } from "./lines.ts";

const TEXT_BYTES = [200, 0] as const;

const KINDS = {
  lesson: { letter: "L", heading: "Lessons in force" },
  hidden: { letter: "H", heading: "Rules that the developer turned down" },
  rule: { letter: "N", heading: "Rules noted before" },
  topic: { letter: "T", heading: "Topics noted before" },
  written: { letter: "W", heading: "Rules in their instruction files" },
};

/** Something that a reply may name as the same as what it found. */
export interface Known {
  kind: keyof typeof KINDS;
  key: string;
  text: string;
}

export const knownNote = ({ kind, key, summary }: MergedNote): Known => ({ kind, key, text: summary });

export function knownRules({ lessons, hidden }: Pick<Decisions, "lessons" | "hidden">, written: string[]): Known[] {
  return [
    ...lessons.map(({ id, summary, solution }): Known => {
      return {
        kind: "lesson",
        key: `lesson:${id}`,
        text: solution.includes(summary) ? solution : `${summary}. ${solution}`,
      };
    }),
    ...hidden.map(({ candidate, summary }): Known => ({ kind: "hidden", key: `hidden:${candidate}`, text: summary })),
    ...[...new Set(written)].map((text): Known => ({ kind: "written", key: writtenKey(text), text })),
  ];
}

/** As many of the first ones as fit, each under a label. */
export function listKnown(all: Known[], maxTokens: number, userHome: string) {
  const labels: Record<string, string> = {};
  const lines = new Map<Known["kind"], string[]>();
  let tokens = 0;
  for (const { kind, key, text } of all) {
    const ofKind = lines.get(kind) ?? [`${KINDS[kind].heading}:`];
    const label = `${KINDS[kind].letter}${ofKind.length}`;
    const line = `${label} ${shortened(oneLine(maskPrivate(text, userHome)), TEXT_BYTES)}`;
    tokens += tokensIn(`${lines.has(kind) ? "" : ofKind[0]}\n${line}`);
    if (tokens > maxTokens) break;
    ofKind.push(line);
    lines.set(kind, ofKind);
    labels[label] = key;
  }
  return { labels, text: lines.size > 0 ? ["# Known", ...[...lines.values()].flat()].join("\n") : "" };
}
