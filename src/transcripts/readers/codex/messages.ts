import { elementText } from "../../../text/typed-text.ts";
import { checkRole, contentText, textBlocks } from "../../moments/content-text.ts";
import { planHashes } from "../../moments/keys.ts";
import type { Recorder } from "../../moments/recorder.ts";
import type { Moment, Reply } from "../../moments/transcript.ts";
import type { RolloutKeys } from "./keys.ts";
import type { Payload } from "./row.ts";

const ROLES = ["user", "assistant", "developer", "system"];
const HANDED_PLAN = /^(?:PLEASE IMPLEMENT THIS PLAN:|A previous agent produced the plan.*)([\s\S]*)/;

/** Each prompt is both an event and a response item. The items count only in a file without the events. */
export function codexMessages(recorder: Recorder, keys: RolloutKeys) {
  const { session } = recorder;
  let promptItems: (Moment | undefined)[] | undefined = [];

  function notePlan(plan: string | undefined): void {
    if (plan) session.plans.push(...planHashes(plan));
  }

  function userItem(blocks: string[]): void {
    const text = blocks.join("\n");
    const skill = /^<skill>\s*<name>(.*?)<\/name>/.exec(text)?.[1];
    if (skill) recorder.skill(keys.next("skill", skill), skill, "command");
    session.cwd ??= /^<environment_context>[\s\S]*?(?:<cwd>|Current working directory: )([^<\n]+)/.exec(text)?.[1];
    if (!promptItems) return;
    const typed = blocks.filter((block) => !/^(?:<\/?image\b|Warning:)/.test(block));
    promptItems.push(recorder.user(keys.next("item", text), typed));
  }

  return {
    notePlan,

    promptEvent(blocks: string[]): void {
      for (const item of promptItems ?? []) recorder.drop(item);
      promptItems = undefined;
      const text = blocks.join("\n");
      notePlan(HANDED_PLAN.exec(text)?.[1]);
      recorder.user(keys.next("event", text), blocks);
    },

    /** Returns the assistant's message, if this is one. */
    item({ role, content }: Payload, model: string | undefined): Reply | undefined {
      checkRole(role, ROLES);
      if (role === "user") userItem(textBlocks(content));
      if (role !== "assistant") return undefined;
      const text = contentText(content);
      notePlan(elementText(text, "proposed_plan"));
      return recorder.message(keys.next("reply", text), text, { model });
    },
  };
}
