import { enabledGuards } from "../policy/guards/names.ts";
import { MARKER } from "../text/typed-text.ts";
import { paragraphs, type Reply } from "./adapters/event.ts";
import { lessonsOnPrompt } from "./find-lessons.ts";
import { sayLessons } from "./say-lessons.ts";
import { harmless, type Situation } from "./situation.ts";
import { changeSession, withdrawOrders, withSkills } from "./state/session.ts";

export async function onPrompt(situation: Situation, prompt: string): Promise<Reply> {
  const { host, index, record } = situation;
  const fromGuards = await harmless(host, () => showToGuards(situation, prompt));
  if (!fromGuards)
    await harmless(host, () => withdrawOrders(record, { keepWaiting: index.settings.guards.goGate.enabled }));
  const beside = paragraphs(...(fromGuards ?? []).map((text) => `${MARKER} ${text}`));
  const said = await harmless(host, async () =>
    sayLessons(situation, "prompt", await lessonsOnPrompt(situation, prompt), beside),
  );
  return { context: paragraphs(beside, said?.context) };
}

/** What the guards have to say. Undefined if none is on. */
async function showToGuards(situation: Situation, prompt: string): Promise<string[] | undefined> {
  const { index, record, listener } = situation;
  if (enabledGuards(index.settings.guards).length === 0) return undefined;
  const { outcomeOfPrompt } = await import("./prompt-guards.ts");
  return changeSession<string[]>(record, (fields) => {
    const { flags, say, attached } = outcomeOfPrompt(situation, fields, prompt);
    return { set: { flags, ...withSkills(fields, listener, attached) }, result: say };
  });
}

export async function onAnswer(situation: Situation, question: string, answer: string): Promise<void> {
  if (enabledGuards(situation.index.settings.guards).length === 0) return;
  const { flagsAfterAnswer } = await import("./prompt-guards.ts");
  changeSession(situation.record, (fields) => ({
    set: { flags: flagsAfterAnswer(situation, fields, question, answer) },
  }));
}
