import { textBlocks } from "../../content-text.ts";
import { planHashes } from "../../plan-hash.ts";
import type { Recorder } from "../../recorder.ts";
import { storableFact } from "../../storable-facts.ts";
import { tokenSum } from "../../token-sum.ts";
import { uniqueId } from "../../unique-id.ts";
import type { Block, Row } from "./row.ts";

/** `turn` tells short response ids apart. */
export function readAssistantRow(
  recorder: Recorder,
  { message, isApiErrorMessage, cwd }: Row,
  key: string,
  turn: string,
): void {
  if (!message || message.model === "<synthetic>" || isApiErrorMessage) return;
  const { model, usage, content } = message;
  const responseKey = uniqueId(message.id ?? key, turn);
  const reply = { model, response: recorder.responseId(responseKey) };
  recorder.message(key, textBlocks(content).join("\n"), reply);
  for (const [index, block] of (Array.isArray(content) ? (content as Block[]) : []).entries()) {
    if (block.type !== "tool_use") continue;
    const call = recorder.call(`${key} ${index}`, block.id ?? "", block.name ?? "", block.input, reply);
    // The shell stays where the last `cd` left it.
    if (cwd !== recorder.session.cwd) call.cwd = storableFact(cwd);
    if (typeof block.input?.plan === "string") recorder.session.plans.push(...planHashes(block.input.plan));
  }
  if (!usage) return;
  recorder.usage(responseKey, model, {
    inputTokens: tokenSum(usage.input_tokens, usage.cache_creation_input_tokens),
    cachedTokens: usage.cache_read_input_tokens,
    outputTokens: usage.output_tokens,
  });
}
