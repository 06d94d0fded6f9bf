import { elementText, isMereContext, questionAnswers } from "../../../text/typed-text.ts";
import { checkRole, contentText, textBlocks } from "../../moments/content-text.ts";
import { planHashes } from "../../moments/keys.ts";
import type { Recorder } from "../../moments/recorder.ts";
import type { Moment, MomentOf, Reply } from "../../moments/transcript.ts";
import type { RolloutKeys } from "./keys.ts";
import { isImportedTurn, type Payload } from "./row.ts";

const ROLES = ["user", "assistant", "developer", "system"];
const HANDED_PLAN = /^(?:PLEASE IMPLEMENT THIS PLAN:|A previous agent produced the plan.*)([\s\S]*)/;

/** Each prompt is both an event and a response item. The items count only in a file without the events. */
export function codexMessages(recorder: Recorder, keys: RolloutKeys) {
  const { session } = recorder;
  let promptItems: (Moment | undefined)[] | undefined = [];
  /** In a scheduled thread, the prompt of its runs: the first, once it is known. A person can join in after it. */
  let scheduled: { text?: string } | undefined;
  /** The agent's latest questions with their options, as JSON. */
  let asked = "";
  /** The latest code-mode script in which the model set a goal. */
  let goalScript = "";
  const objectives = new Set<string>();
  /** The latest prompt and goal since the agent last replied. The app sends `/goal` as both. */
  let unanswered: { prompt?: string; goal?: MomentOf<"prompt"> } = {};

  function user(key: string, blocks: string[]): Moment | undefined {
    const text = blocks.join("\n");
    if (scheduled && !isMereContext(text)) scheduled.text ??= text;
    if (text === scheduled?.text) return recorder.automated(key, text, "scheduled");
    const typedAnswers = questionAnswers(text)?.filter((answer) => !asked.includes(JSON.stringify(answer)));
    if (typedAnswers) return recorder.user(key, typedAnswers, "answer") ?? recorder.automated(key, text, "harness");
    const moment = recorder.user(key, blocks, isImportedTurn(keys.turn) ? "imported" : "typed");
    if (moment?.kind !== "prompt") return moment;
    unanswered.prompt = text;
    if (unanswered.goal && moment.text.includes(unanswered.goal.text)) recorder.drop(unanswered.goal);
    return moment;
  }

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
    promptItems.push(user(keys.next("item", text), typed));
  }

  return {
    notePlan,

    promptEvent(blocks: string[]): void {
      for (const item of promptItems ?? []) {
        recorder.drop(item);
        recorder.rewound ||= item?.kind === "prompt" && item.via === "resent";
      }
      if (promptItems && scheduled) scheduled = {};
      promptItems = undefined;
      const text = blocks.join("\n");
      notePlan(HANDED_PLAN.exec(text)?.[1]);
      user(keys.next("event", text), blocks);
    },

    expectSchedule(): void {
      scheduled = {};
    },

    noteCall(name: string, input: unknown): void {
      if (/^(?:request_user_input|send_user_message)/.test(name)) asked = JSON.stringify(input) ?? "";
      // The model can set a goal too.
      if (name === "create_goal") objectives.add(String((input as Payload["goal"])?.objective).trim());
    },

    noteScript(source: string): void {
      if (source.includes("create_goal")) goalScript = source;
    },

    /** What is typed after `/goal` is only in this event, which comes again with each change of status. */
    goal({ objective = "", createdAt }: NonNullable<Payload["goal"]>): void {
      const text = objective.trim();
      if (objectives.has(text)) return;
      objectives.add(text);
      if (unanswered.prompt?.includes(text) || goalScript.includes(JSON.stringify(text).slice(1, -1))) return;
      const moment = recorder.user(`goal ${createdAt ?? keys.lineage} ${text}`, [text], "command");
      if (moment?.kind === "prompt") unanswered.goal = moment;
    },

    /** Returns the assistant's message, if this is one. */
    item({ role, content }: Payload, model: string | undefined): Reply | undefined {
      checkRole(role, ROLES);
      if (role === "user") userItem(textBlocks(content));
      if (role !== "assistant") return undefined;
      unanswered = {};
      const text = contentText(content);
      notePlan(elementText(text, "proposed_plan"));
      return recorder.message(keys.next("reply", text), text, { model });
    },
  };
}
