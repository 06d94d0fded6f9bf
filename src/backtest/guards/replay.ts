import type { Located } from "../../history/moments.ts";
import type { GuardsSettings } from "../../home/settings/guards.ts";
import { type GuardFacts, NO_FLAGS, type PromptFlags, type Verdict } from "../../policy/guards/guard.ts";
import { judgeCall } from "../../policy/guards/guards.ts";
import { locate } from "../../policy/guards/locate.ts";
import { failedClosed, type GuardName, guardsWatching, mayTeachGuards } from "../../policy/guards/names.ts";
import { filesMadeBy, pathsCopiedBy } from "../../policy/guards/own-files.ts";
import { commandNamedIn } from "../../policy/guards/prompt/orders.ts";
import { readAnswer, readPrompt } from "../../policy/guards/read-prompt.ts";
import { messageOf } from "../../text/user-error.ts";
import { callOf, type GuardEvent } from "./event.ts";
import { pastFacts } from "./past-facts.ts";

/** What the guard would have done at one moment. `ordered` is a call that only the prompt's order let through. */
export interface GuardHit extends Located {
  verdict: Verdict["kind"] | "say" | "ordered";
  text: string;
  reason: string;
  /** For a denial: the part of the call that was stopped. */
  subject?: string;
  /** The latest prompt at that moment. */
  prompt: { id: string; text: string } | null;
}

interface Conversation {
  flags: PromptFlags;
  /** The files that the agent created. */
  created: Set<string>;
  prompt?: GuardEvent;
  /** Since the latest prompt, the person picked an answer in a dialog. The history does not keep which. */
  picked?: boolean;
}

/** `settings` enables `name` alone. */
export function replay(name: GuardName, settings: GuardsSettings, events: GuardEvent[]): GuardHit[] {
  const conversations = new Map<string, Conversation>();
  const skillsOf = new Map<string, Set<string>>();
  const edited = new Map<string, number>();
  const hits: GuardHit[] = [];
  for (const event of events) {
    const conversation = conversations.get(event.session) ??
      conversations.get(event.parent ?? "") ?? { flags: NO_FLAGS, created: new Set<string>() };
    conversations.set(event.session, conversation);
    const skills = skillsOf.get(event.session) ?? new Set();
    skillsOf.set(event.session, skills);
    const facts = pastFacts(event, edited, skills, conversation);
    const found =
      event.kind === "call"
        ? onCall(name, settings, event, conversation, facts)
        : onPrompt(settings, event, conversation, facts, skills);
    if (found && event.counted) hits.push(hitAt(event, found, conversation));
    if (name === "send-gate" && found && found.kind !== "deny")
      conversation.flags = { ...conversation.flags, sent: true };
    if (settings.deleteGuard.enabled && event.kind === "call" && event.outcome !== "failed")
      noteFiles(settings, event, conversation, facts, edited);
  }
  return hits;
}

/** Remembers what a call did to files, as the hook does. */
function noteFiles(
  settings: GuardsSettings,
  event: GuardEvent,
  conversation: Conversation,
  facts: GuardFacts,
  edited: Map<string, number>,
): void {
  const call = callOf(event);
  const handled = { ...conversation.flags.handled };
  const isEdit = event.tool === "write" || event.tool === "edit";
  const written = isEdit ? call.paths.map((path) => locate(path, [call.cwd], facts)) : [];
  const made = event.creates ? [...written] : [];
  if (call.command && mayTeachGuards(settings, call)) {
    // The history cannot say whether a file was there before, but one that is appended to mostly was.
    if (!call.command.includes(">>")) made.push(...filesMadeBy(call, facts));
    for (const path of pathsCopiedBy(call, facts)) handled[path] ??= "copied";
  }
  for (const path of made.filter((one) => !edited.has(one))) {
    conversation.created.add(path);
    handled[path] = "created";
  }
  for (const path of written) edited.set(path, facts.now);
  conversation.flags = { ...conversation.flags, handled };
}

type Outcome = { kind: GuardHit["verdict"]; reason: string; subject?: string } | undefined;

function onPrompt(
  settings: GuardsSettings,
  event: GuardEvent,
  conversation: Conversation,
  facts: GuardFacts,
  skills: Set<string>,
): Outcome {
  let text = event.text ?? "";
  if (event.kind === "skill") {
    const skill = event.name ?? "";
    skills.add(skill).add(skill.split(":").at(-1) ?? "");
    // A skill that was typed without prose is no prompt in the history, but the hook gets it as one.
    const typed = commandNamedIn(conversation.prompt?.text ?? "");
    if (event.via !== "command" || typed?.split(":").at(-1) === skill) return undefined;
    text = `/${skill}`;
  }
  // No hook sees what is typed into a permission dialog.
  if (event.via === "rejection" || event.via === "approval") return undefined;
  const prompt = { text, pasted: event.pasted, lastMessage: () => event.lastMessage ?? undefined };
  if (event.via === "answer") {
    conversation.flags = readAnswer(settings, conversation.flags, prompt, facts);
    return undefined;
  }
  const { flags, say, attached } = readPrompt(settings, conversation.flags, prompt, facts);
  Object.assign(conversation, { flags, prompt: { ...event, text }, picked: false });
  for (const skill of attached) skills.add(skill);
  return say.length > 0 ? { kind: "say", reason: say.join("\n").trim() } : undefined;
}

function onCall(
  name: GuardName,
  settings: GuardsSettings,
  event: GuardEvent,
  conversation: Conversation,
  facts: GuardFacts,
): Outcome {
  if (event.agent === "claude-code" && event.outcome === "ok") {
    if (event.tool === "ask") conversation.picked = true;
    if (event.name === "ExitPlanMode") conversation.flags = { ...conversation.flags, plan: undefined };
  }
  const call = callOf(event);
  if ((!event.counted && name !== "send-gate") || guardsWatching(settings, call).length === 0) return undefined;
  const { flags, prompt, picked } = conversation;
  const judge = (given: PromptFlags): Verdict | undefined => {
    try {
      return judgeCall(name, settings, given, call, facts);
    } catch (error) {
      return {
        kind: "deny",
        subject: "a call that could not be checked",
        reason: failedClosed(name, messageOf(error)),
      };
    }
  };
  const unordered = judge({ ...NO_FLAGS, plan: flags.plan, handled: flags.handled });
  if (!unordered) return undefined;
  const verdict = flags.orders.length > 0 || flags.deletes || flags.unknownSteps ? judge(flags) : unordered;
  if (!verdict) return { kind: "ordered", reason: "The latest prompt ordered it." };
  if (verdict.kind !== "deny" || name === "skill-router") return verdict;
  if (!prompt) return { kind: "cannot-tell", reason: "The history has no typed prompt before this call." };
  return picked ? { kind: "cannot-tell", reason: "The answer picked in a dialog is not in the history." } : verdict;
}

function hitAt(event: GuardEvent, { kind, reason, subject }: NonNullable<Outcome>, { prompt }: Conversation): GuardHit {
  const { id, file, line, agent, session, family, project, at } = event;
  const isNamed = event.kind === "call" && event.tool !== "shell";
  const text = [isNamed && event.name, event.text ?? event.paths].filter(Boolean).join(" ");
  const latest = prompt ? { id: prompt.id, text: prompt.text ?? "" } : null;
  return { id, file, line, agent, session, family, project, at, verdict: kind, text, reason, subject, prompt: latest };
}
