import { storable } from "../../text/clip.ts";
import { isOwnRequest } from "../../text/own-request.ts";
import { shortId } from "../../text/short-id.ts";
import { isMereContext, typedPrompt } from "../../text/typed-text.ts";
import { callInput, hiddenErrorReader, skillLoadedBy, storableResult } from "./calls.ts";
import { timedId } from "./keys.ts";
import { storableFacts } from "./storable-facts.ts";
import type {
  CallResult,
  Event,
  Mode,
  Moment,
  MomentOf,
  Place,
  PromptVia,
  Reply,
  SessionFacts,
  SkillVia,
  Tokens,
  Transcript,
} from "./transcript.ts";
import { tokenSum } from "./transcript.ts";

/** Characters kept of each end of a text. */
const PROMPT_END_CHARS = 32_000;
const MESSAGE_END_CHARS = 1000;
const AUTOMATED_HEAD_CHARS = 120;

const LATEST_TIME_MS = Date.UTC(2200, 0);

export const storablePrompt = (text: string) => storable(text, PROMPT_END_CHARS, PROMPT_END_CHARS);

export const storableAutomated = (text: string) => storable(text.trim(), AUTOMATED_HEAD_CHARS, 0);

/**
 * Collects what a reader finds in one file. It does all that the formats have in common: ids, redaction, limits,
 * and joining results to calls. A `key` must be the same in every copy of a moment, and differ otherwise.
 */
export class Recorder {
  /** Where the reader is. It sets these before it records. */
  line = 0;
  copied = false;
  session: SessionFacts;
  /** Overrides the session's mode, where a format says it row by row. */
  mode: Mode | undefined;

  /** A rewind has taken a prompt back, and the next one typed replaces it. */
  rewound = false;

  /** Between one of toldyou's own requests and the next user message, nothing is recorded: it quotes other sessions. */
  #inOwnRequest = false;
  #current = "";
  #stamp = "";
  #time = 0;
  #response = { key: "", id: "" };
  readonly #agent: string;
  readonly #timedIds: boolean;
  readonly #sessions = new Map<string, SessionFacts>();
  readonly #moments = new Map<string, Moment>();
  readonly #notCopied: Moment[] = [];
  readonly #calls = new Map<string, MomentOf<"call">>();
  readonly #errorOf = hiddenErrorReader();
  readonly #earlyResults = new Map<string, CallResult>();

  constructor(agent: string, timedIds = false) {
    this.#agent = agent;
    this.#timedIds = timedIds;
    this.session = this.enter("");
  }

  /** Switches to the file's own session (""), or to another that shares the file. Ids can be set at the end. */
  enter(name: string): SessionFacts {
    const lists = () => ({ aliases: [], pullRequests: [], plans: [], skillsOffered: [] });
    this.session = this.#sessions.get(name) ?? { id: name, agent: this.#agent, mode: "interactive", ...lists() };
    this.#sessions.set(name, this.session);
    this.#current = name;
    return this.session;
  }

  /** A row with no usable time takes that of the moment before. */
  at(stamp: string | undefined): void {
    if (stamp) this.#stamp = stamp;
  }

  atMs(timeMs: unknown): void {
    if (typeof timeMs === "number" && timeMs > 0 && timeMs < LATEST_TIME_MS) this.at(new Date(timeMs).toISOString());
  }

  /** A user message: a prompt if a person typed it, automated otherwise. */
  user(key: string, blocks: string[], via: PromptVia = "typed"): Moment | undefined {
    this.#inOwnRequest = blocks.some(isOwnRequest);
    const mode = this.mode ?? this.session.mode;
    const parts = blocks.map(typedPrompt);
    const joined = (part: "text" | "pasted") => parts.flatMap((typed) => typed[part] || []).join("\n");
    const text = joined("text");
    if (mode !== "interactive") return this.automated(key, text || blocks.join("\n"), mode);
    if (!text) return this.automated(key, blocks.join("\n"), "harness");
    const isResent = this.rewound && (via === "typed" || via === "command");
    this.rewound = false;
    const pasted = joined("pasted");
    return this.#add(`user ${key}`, {
      kind: "prompt",
      text: storablePrompt(text),
      via: isResent ? "resent" : via,
      pasted: pasted ? storablePrompt(pasted) : undefined,
    });
  }

  automated(key: string, text: string, via: MomentOf<"automated">["via"]): Moment | undefined {
    if (!text.trim()) return undefined;
    return this.#add(`user ${key}`, { kind: "automated", text: storableAutomated(text), via });
  }

  message(key: string, text: string, { model, response }: Reply = {}): MomentOf<"message"> | undefined {
    if (!text.trim()) return undefined;
    const end = text.includes("#lesson") ? PROMPT_END_CHARS : MESSAGE_END_CHARS;
    return this.#add(`message ${key}`, { kind: "message", text: storable(text.trim(), end, end), model, response });
  }

  /** `callId` is how this file's results name the call. */
  call(key: string, callId: string, name: string, input: unknown, reply: Reply = {}): MomentOf<"call"> {
    const result = this.#earlyResults.get(callId) ?? { outcome: "unknown" };
    this.#earlyResults.delete(callId);
    const call = this.#add(
      `call ${key}`,
      Object.assign(callInput(name, input), { kind: "call" as const }, result, reply),
    );
    this.#calls.set(callId, call);
    const skill = skillLoadedBy(call, input);
    if (skill) this.skill(key, skill.name, skill.via);
    return call;
  }

  callNamed(callId: string): MomentOf<"call"> | undefined {
    return this.#calls.get(callId);
  }

  /** A result can come before its call. */
  result(callId: string, given: CallResult): void {
    const result = storableResult(given);
    const call = this.#calls.get(callId);
    if (call) call.error = this.#errorOf(Object.assign(call, result), given.error);
    else this.#earlyResults.set(callId, result);
  }

  interrupt(key: string): void {
    this.#add(`interrupt ${key}`, { kind: "interrupt" });
  }

  skill(key: string, name: string, via: SkillVia): void {
    if (name) this.#add(`skill ${key} ${name}`, { kind: "skill", name: storable(name, 100, 0), via });
  }

  /** Marks all that was recorded up to here as copied from another session. */
  markCopiedSoFar(): void {
    for (const moment of this.#notCopied.splice(0)) moment.copied = true;
  }

  /** The id that `usage` gives the response with this key. */
  responseId(key: string): string {
    // The rows of one response ask several times in a row, and hashing is a large part of reading.
    if (this.#timedIds || key !== this.#response.key) this.#response = { key, id: this.#idOf(`usage ${key}`) };
    return this.#response.id;
  }

  /** One response can report its usage on several rows, growing as it goes: the highest figures count. */
  usage(key: string, model: string | undefined, tokens: Partial<Tokens>): MomentOf<"usage"> {
    const unknown: Event = { kind: "usage", model, inputTokens: null, cachedTokens: null, outputTokens: null };
    const usage = this.#add<Event & { kind: "usage" }>(key, unknown, this.responseId(key));
    const highest = (known: number | null, given?: number | null) =>
      given === null ? known : Math.max(known ?? 0, tokenSum(given));
    usage.inputTokens = highest(usage.inputTokens, tokens.inputTokens);
    usage.cachedTokens = highest(usage.cachedTokens, tokens.cachedTokens);
    usage.outputTokens = highest(usage.outputTokens, tokens.outputTokens);
    return usage;
  }

  /** For a prompt that later rows showed to be a program's. */
  demote(prompt: MomentOf<"prompt">): void {
    Object.assign(prompt, {
      kind: "automated",
      via: "harness",
      text: storableAutomated(prompt.text),
      pasted: undefined,
    });
  }

  /** Takes back a moment that a later row showed to be a copy. */
  drop(moment: Moment | undefined): void {
    if (moment) this.#moments.delete(moment.id);
  }

  finish(fallbackMs: number): Transcript {
    return assemble(this.#agent, this.#sessions, [...this.#moments.values()], fallbackMs);
  }

  /** Parses the latest stamp only when a moment needs it: most rows yield none. */
  #now(): number {
    const stampMs = this.#stamp ? Date.parse(this.#stamp) : 0;
    if (stampMs > 0 && stampMs < LATEST_TIME_MS) this.#time = stampMs;
    this.#stamp = "";
    return this.#time;
  }

  #idOf(key: string): string {
    const id = shortId(this.#agent, key);
    return this.#timedIds ? timedId(id, this.#now()) : id;
  }

  #add<Given extends Event>(key: string, event: Given, id = this.#idOf(key)): Given & Place {
    const known = this.#moments.get(id);
    if (known) return known as Given & Place;
    // Spreading events of many shapes into a new object took a twentieth of the whole reading.
    const moment = event as Given & Place;
    moment.id = id;
    moment.session = this.#current;
    moment.line = this.line;
    moment.time = this.#now();
    moment.position = 0;
    moment.copied = this.copied;
    if (this.#inOwnRequest) return moment;
    this.#moments.set(id, moment);
    if (!this.copied) this.#notCopied.push(moment);
    return moment;
  }
}

/**
 * Settles what is known only at a file's end: the sessions' ids and modes, missing times, and the order.
 * `named` holds the sessions by the names that `moments` have used for them so far.
 */
function assemble(agent: string, named: Map<string, SessionFacts>, moments: Moment[], fallbackMs: number): Transcript {
  const firstDated = moments.find(({ time }) => time > 0);
  const firstTime = firstDated?.time ?? Math.floor(fallbackMs);
  const undated = !firstDated;
  const used = new Map<string, SessionFacts>();
  let position = 0;
  for (const moment of moments) {
    const session = used.get(moment.session) ?? storableFacts(named.get(moment.session) as SessionFacts);
    used.set(moment.session, session);
    moment.session = session.id;
    moment.time ||= firstTime;
    position = Math.max(position + 1, moment.time * 1000);
    moment.position = position;
  }

  const sessions = [...used.values()];
  const interactive = sessions.filter(({ mode }) => mode === "interactive");
  if (moments.some(({ kind }) => kind === "prompt")) return { agent, sessions, moments, drift: false, undated };

  const automated = moments.filter((moment) => moment.kind === "automated");
  if (automated.some(({ via }) => via === "scheduled")) for (const session of interactive) session.mode = "scheduled";
  const replied = moments.some(({ kind }) => kind === "message" || kind === "call");
  const drift = replied && interactive.length > 0 && automated.every(({ text }) => isMereContext(text));
  return { agent, sessions, moments, drift, undated };
}
