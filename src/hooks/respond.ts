import { parseObject } from "../text/parse-object.ts";
import type { Adapter, Fields } from "./adapters/adapter.ts";
import { claudeCode } from "./adapters/claude-code.ts";
import { codex } from "./adapters/codex.ts";
import type { Happening, Reply } from "./adapters/event.ts";
import { pi } from "./adapters/pi.ts";
import type { HookAgent } from "./agents.ts";
import { loadIndex } from "./compiled/load-index.ts";
import { lessonsOnFailure } from "./find-lessons.ts";
import { onAnswer, onPrompt } from "./on-prompt.ts";
import { onStart } from "./on-start.ts";
import { sayLessons } from "./say-lessons.ts";
import { harmless, placeAt, type Runtime, type Situation } from "./situation.ts";
import { sessionFile, withdrawOrders } from "./state/session.ts";
import { runStamp, stamp } from "./state/stamps.ts";
import { switchedOff } from "./state/switch.ts";

const ADAPTERS: Record<HookAgent, Adapter> = { "claude-code": claudeCode, codex, pi };

/** What `toldyou hook AGENT` prints for a payload: one JSON object, or nothing. It never throws. */
export async function respond(runtime: Runtime, agent: HookAgent, payloadText: string): Promise<string> {
  return (await harmless(runtime.host, () => output(runtime, agent, payloadText))) ?? "";
}

async function output(runtime: Runtime, agent: HookAgent, payloadText: string): Promise<string> {
  const { host, store, programFile } = runtime;
  const event = ADAPTERS[agent].read(parseObject<Fields>(payloadText.trim()) ?? {}, host);
  const { happening } = event;
  if (!happening) return "";
  const record = sessionFile(store, agent, event.session);
  if (switchedOff(store, host.env)) {
    if (happening.kind === "prompt") withdrawOrders(record);
    return "";
  }
  await harmless(host, () => stamp(store, runStamp(agent, event.name), host.now()));
  const index = await loadIndex(store, programFile);
  const place = placeAt(event.cwd, agent);
  const reply = await replyTo(happening, {
    ...runtime,
    agent,
    event,
    index,
    place,
    record,
    listener: event.subagent ?? "",
  });
  return Object.values(reply).some(Boolean) ? `${JSON.stringify(ADAPTERS[agent].write(reply, event))}\n` : "";
}

async function replyTo(happening: Happening, situation: Situation): Promise<Reply> {
  switch (happening.kind) {
    case "start":
      return onStart(situation, happening.reason);
    case "prompt":
      return onPrompt(situation, happening.text);
    case "answer":
      for (const { question, answer } of happening.answers) await onAnswer(situation, question, answer);
      return {};
    case "call":
      // Setting up the shell parser takes time that other events need not spend.
      return (await import("./on-call.ts")).onCall(situation, happening.call);
    case "failure": {
      const lessons = lessonsOnFailure(situation, happening.output);
      return lessons.length > 0 && happening.failed() ? sayLessons(situation, "failure", lessons) : {};
    }
  }
}
