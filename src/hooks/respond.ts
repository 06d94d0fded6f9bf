import { openingLine } from "../policy/wording.ts";
import { parseObject } from "../text/parse-object.ts";
import type { Adapter, Fields } from "./adapters/adapter.ts";
import { claudeCode } from "./adapters/claude-code.ts";
import { codex } from "./adapters/codex.ts";
import { copilot } from "./adapters/copilot.ts";
import { cursor, hasOwnHook, isFromCursor } from "./adapters/cursor.ts";
import { type Happening, paragraphs, type Reply } from "./adapters/event.ts";
import { gemini } from "./adapters/gemini.ts";
import { opencode } from "./adapters/opencode.ts";
import { pi } from "./adapters/pi.ts";
import type { HookAgent } from "./agents.ts";
import { announceTeamNews } from "./background.ts";
import { loadIndex } from "./compiled/load-index.ts";
import { withTeam } from "./compiled/team-index.ts";
import { onFinish, startTurn } from "./finish-turn.ts";
import { onAnswer, onPrompt } from "./on-prompt.ts";
import { onResult } from "./on-result.ts";
import { afterCompaction, noteCompaction, onStart } from "./on-start.ts";
import { harmless, placeAt, type Runtime, type Situation } from "./situation.ts";
import { sessionFile, withdrawOrders } from "./state/session.ts";
import { runStamp, stamp } from "./state/stamps.ts";
import { switchedOff } from "./state/switch.ts";

const ADAPTERS: Record<HookAgent, Adapter> = {
  "claude-code": claudeCode,
  codex,
  pi,
  gemini,
  copilot,
  opencode,
  cursor,
};

/** What `toldyou hook AGENT` prints for a payload: one JSON object, or nothing. It never throws. */
export async function respond(runtime: Runtime, agent: HookAgent, payloadText: string): Promise<string> {
  return (await harmless(runtime.host, () => output(runtime, agent, payloadText))) ?? "";
}

async function output(runtime: Runtime, named: HookAgent, payloadText: string): Promise<string> {
  const { host, store, programFile } = runtime;
  const payload = parseObject<Fields>(payloadText.trim()) ?? {};
  const agent = named === "claude-code" && isFromCursor(payload) ? "cursor" : named;
  if (agent !== named && hasOwnHook(host, payload)) return "";
  const adapter = ADAPTERS[agent];
  const event = adapter.read(payload, host);
  const { happening } = event;
  // Some agents send what a check said on as a prompt. It starts no turn, and takes back nothing that the person said.
  if (!happening || (happening.kind === "prompt" && happening.text.startsWith(openingLine("finish")))) return "";
  const record = sessionFile(store, agent, event.session);
  if (switchedOff(store, host.env)) {
    if (happening.kind === "prompt") withdrawOrders(record);
    return "";
  }
  await harmless(host, () => stamp(store, runStamp(agent, event.name), host.now()));
  const own = await loadIndex(store, programFile);
  const place = placeAt(event.cwd, agent);
  const looksForTeam = own.trustsTeams || happening.kind === "start";
  const index = (looksForTeam && (await harmless(host, () => withTeam({ host, store, index: own, place })))) || own;
  const { hintsAfterCall } = adapter;
  const situation = { ...runtime, agent, event, index, place, record, listener: event.subagent ?? "", hintsAfterCall };
  const takesContext = happening.kind === "prompt" || happening.kind === "result";
  const standing =
    agent === "copilot" && takesContext ? await harmless(host, () => afterCompaction(situation)) : undefined;
  const reply = await replyTo(happening, situation);
  if (standing) reply.context = paragraphs(standing, reply.context);
  // A pull in the middle of a session can take a guard out of force. Not every agent shows a notice on a prompt.
  if (happening.kind === "start" || (happening.kind === "prompt" && agent === "claude-code")) {
    const news = index.teamNews && (await harmless(host, () => announceTeamNews(situation)));
    if (news) reply.notice = paragraphs(reply.notice, news);
  }
  const written = Object.values(reply).some(Boolean) && adapter.write(reply, event);
  return written ? `${JSON.stringify(written)}\n` : "";
}

async function replyTo(happening: Happening, situation: Situation): Promise<Reply> {
  switch (happening.kind) {
    case "start":
      return onStart(situation, happening.reason, happening.forgotten);
    case "compacting":
      noteCompaction(situation);
      return {};
    case "prompt":
      if (!happening.midTurn) await harmless(situation.host, () => startTurn(situation));
      return onPrompt(situation, happening.text);
    case "answer":
      for (const { question, answer } of happening.answers) await onAnswer(situation, question, answer);
      return {};
    case "call":
      // Setting up the shell parser takes time that other events need not spend.
      return (await import("./on-call.ts")).onCall(situation, happening.call);
    case "result":
      return onResult(situation, happening);
    case "finish":
      return onFinish(situation, happening.again);
  }
}
