import { elementText, typedText } from "../../../text/typed-text.ts";
import { promptBlocks, textBlocks } from "../../moments/content-text.ts";
import { planHashes } from "../../moments/keys.ts";
import type { Recorder } from "../../moments/recorder.ts";
import type { Moment } from "../../moments/transcript.ts";
import type { promptQueue } from "./prompt-queue.ts";
import type { Block, Row } from "./row.ts";
import { rejectionFeedback, resultOf, typedAnswers } from "./tool-result.ts";

const HANDED_PLAN = "Implement the following plan:";

/** Sorts a `user` row: about one in ten is typed. Returns the moment, if the row is a message of its own. */
export function readUserRow(
  recorder: Recorder,
  queue: ReturnType<typeof promptQueue>,
  row: Row,
  key: string,
): Moment | undefined {
  const content = row.message?.content ?? row.content;
  const results = Array.isArray(content) ? (content as Block[]).filter(({ type }) => type === "tool_result") : [];
  const texts = results.length > 0 ? textBlocks(content) : promptBlocks(content);
  for (const [index, block] of results.entries()) readResult(recorder, row, block, `${key} ${index}`);

  const [opening = ""] = texts;
  if (opening.startsWith("[Request interrupted by user")) {
    recorder.interrupt(key);
    texts[0] = opening.replace(/^[^\]]*\]?/, "");
  }
  if (results.length > 0) {
    const notes = texts.filter((text) => text !== "Tool loaded." && typedText(text));
    if (notes.length > 0) recorder.user(key, notes, "approval");
    return undefined;
  }

  const skillFolder = /^Base directory for this skill: .*?([^/\\\n]+)$/m.exec(opening.slice(0, 1000))?.[1];
  if (skillFolder && !row.sourceToolUseID) recorder.skill(key, skillFolder.trim(), "command");
  if (opening.startsWith(HANDED_PLAN)) {
    recorder.session.plans.push(...planHashes(opening.slice(HANDED_PLAN.length)));
    const author = /read the full transcript at: .{0,1000}?([\w-]{1,100})\.jsonl/.exec(opening)?.[1];
    if (author) recorder.session.parent ??= { id: author, reason: "plan" };
  }
  if (opening.startsWith("<scheduled-task")) recorder.automated(key, opening, "scheduled");

  queue.delivered(texts);
  const prompt = slashCommand(texts.find((text) => text.includes("<command-name>")) ?? "")?.prompt;
  if (row.isMeta || row.isCompactSummary || isMachineOrigin(row)) return recorder.automated(key, opening, "harness");
  if (prompt) return recorder.user(key, [prompt], "command");
  return recorder.user(key, texts, row.promptSource === "queued" ? "queued" : "typed");
}

function readResult(recorder: Recorder, row: Row, block: Block, key: string): void {
  const result = resultOf(row, block);
  recorder.result(block.tool_use_id ?? "", result);
  if (result.outcome === "rejected") recorder.user(key, [rejectionFeedback(row, block)], "rejection");
  else if (row.toolUseResult?.answers) recorder.user(key, typedAnswers(row), "answer");
}

// `human` proves nothing, since the desktop app puts it on machine events too; any other origin does.
function isMachineOrigin({ origin, promptSource }: Row): boolean {
  return promptSource === "system" || (origin?.kind !== undefined && origin.kind !== "human");
}

// Their arguments name a setting, a title or a schedule.
const BUILT_IN =
  /^\/(?:add-dir|branch|color|config|effort|export|fast|fork|loop|mcp|model|plugins?|rename|resume|schedule|theme)$/;
const MIN_PROSE_WORDS = 4;
const MIN_PROSE_IDEOGRAPHS = 4;

/** A typed `/name arguments`. The arguments are a prompt only when they are prose, not a file or a version. */
export function slashCommand(text: string): { name: string; prompt?: string } | undefined {
  if (!/^\s*<command-(?:name|message)>/.test(text)) return undefined;
  const name = /<command-name>([^<]*)<\/command-name>/.exec(text)?.[1] ?? "";
  const given = elementText(text, "command-args")?.trim() ?? "";
  return { name, prompt: commandPrompt(name, given) };
}

export function commandPrompt(name: string, given: string): string | undefined {
  const ideographs = given.match(/[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]/gu)?.length ?? 0;
  const isProse = given.split(/\s+/).length >= MIN_PROSE_WORDS || ideographs >= MIN_PROSE_IDEOGRAPHS;
  return isProse && !BUILT_IN.test(name) ? `${name} ${given}` : undefined;
}
