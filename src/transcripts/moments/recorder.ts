import { storable } from "../../text/clip.ts";
import { shortId } from "../../text/short-id.ts";
import { isMereContext, typedText } from "../../text/typed-text.ts";
import { callInput, skillLoadedBy, storableResult } from "./calls.ts";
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

  #current = "";
  #stamp = "";
  #time = 0;
  #response = { key: "", id: "" };
  readonly #agent: string;
  readonly #sessions = new Map<string, SessionFacts>();
  readonly #moments = new Map<string, Moment>();
  readonly #notCopied: Moment[] = [];
  readonly #calls = new Map<string, MomentOf<"call">>();
  readonly #earlyResults = new Map<string, CallResult>();

  constructor(agent: string) {
    this.#agent = agent;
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

  /** A user message: a prompt if a person typed it, automated otherwise. */
  user(key: string, blocks: string[], via: PromptVia = "typed"): Moment | undefined {
    const mode = this.mode ?? this.session.mode;
    const text = blocks.map(typedText).filter(Boolean).join("\n");
    if (mode !== "interactive") return this.automated(key, text || blocks.join("\n"), mode);
    if (!text) return this.automated(key, blocks.join("\n"), "harness");
    return this.#add(`user ${key}`, { kind: "prompt", text: storable(text, PROMPT_END_CHARS, PROMPT_END_CHARS), via });
  }

  automated(key: string, text: string, via: MomentOf<"automated">["via"]): Moment | undefined {
    if (!text.trim()) return undefined;
    return this.#add(`user ${key}`, { kind: "automated", text: storable(text.trim(), AUTOMATED_HEAD_CHARS, 0), via });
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
    if (call) Object.assign(call, result);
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
    if (key !== this.#response.key) this.#response = { key, id: shortId(this.#agent, `usage ${key}`) };
    return this.#response.id;
  }

  /** One response can report its usage on several rows, growing as it goes: the highest figures count. */
  usage(key: string, model: string | undefined, tokens: Partial<Tokens>): void {
    const none = { kind: "usage" as const, model, inputTokens: 0, cachedTokens: 0, outputTokens: 0 };
    const usage = this.#add(key, none, this.responseId(key));
    usage.inputTokens = Math.max(usage.inputTokens, tokenSum(tokens.inputTokens));
    usage.cachedTokens = Math.max(usage.cachedTokens, tokenSum(tokens.cachedTokens));
    usage.outputTokens = Math.max(usage.outputTokens, tokenSum(tokens.outputTokens));
  }

  /** For a prompt that later rows showed to be a program's. */
  demote(prompt: MomentOf<"prompt">): void {
    Object.assign(prompt, { kind: "automated", via: "harness", text: storable(prompt.text, AUTOMATED_HEAD_CHARS, 0) });
  }

  /** Takes back a moment that a later row showed to be a copy. */
  drop(moment: Moment | undefined): void {
    if (moment) this.#moments.delete(moment.id);
  }

  finish(fallbackMs: number): Transcript {
    return assemble(this.#agent, this.#sessions, [...this.#moments.values()], fallbackMs);
  }

  #add<Found extends Event>(key: string, event: Found, id = shortId(this.#agent, key)): Found & Place {
    const known = this.#moments.get(id);
    if (known) return known as Found & Place;
    const stampMs = this.#stamp ? Date.parse(this.#stamp) : 0;
    if (stampMs > 0 && stampMs < LATEST_TIME_MS) this.#time = stampMs;
    this.#stamp = "";
    // Spreading events of many shapes into a new object took a twentieth of the whole reading.
    const moment = event as Found & Place;
    moment.id = id;
    moment.session = this.#current;
    moment.line = this.line;
    moment.time = this.#time;
    moment.position = 0;
    moment.copied = this.copied;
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
  const firstTime = moments.find(({ time }) => time > 0)?.time ?? Math.floor(fallbackMs);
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
  if (moments.some(({ kind }) => kind === "prompt")) return { agent, sessions, moments, drift: false };

  const automated = moments.filter((moment) => moment.kind === "automated");
  if (automated.some(({ via }) => via === "scheduled")) for (const session of interactive) session.mode = "scheduled";
  const replied = moments.some(({ kind }) => kind === "message" || kind === "call");
  const drift = replied && interactive.length > 0 && automated.every(({ text }) => isMereContext(text));
  return { agent, sessions, moments, drift };
}
