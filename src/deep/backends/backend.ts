import type { BackendName } from "../../home/settings/deep.ts";
import { fit } from "../../text/fit.ts";
import { redact } from "../../text/redact.ts";
import { UserError } from "../../text/user-error.ts";

/** Replaces a coding agent's own system prompt, which is long and tells it to use tools. */
export const SYSTEM_PROMPT =
  "You read records of coding conversations, and answer with one JSON object. You have no tools.";

/** Models take far more, but label a long list less carefully, and a failed request loses more. */
export const MAX_REQUEST_TOKENS = 50_000;

const MAX_REASON_COLUMNS = 300;

export interface Question {
  /** It describes the reply's schema too, since not every model can be held to one. */
  text: string;
  schema: Record<string, unknown>;
}

export interface Answer {
  ending: "answered" | "refused" | "cut off";
  text: string;
  /** What the person can do about a reply that was cut off. */
  advice?: string;
  /** As the other side names and counts them. */
  model?: string;
  inputTokens: number;
  outputTokens: number;
}

/** One way to ask a model. */
export interface Backend {
  name: BackendName;
  /** Who gets the text, in words that can follow "to". */
  recipient: string;
  /** The agent whose maker that is. */
  makerOf?: string;
  maxRequestTokens: number;
  /** Throws if no reply was made, so that the question can be asked again without paying twice. */
  ask(question: Question, signal: AbortSignal): Promise<Answer>;
}

/** The request or its reply did not fit the model's context. A smaller one may. */
export class TooLong extends UserError {}

/** Prose takes about four bytes to a token, and commands and Chinese about three. */
export const tokensIn = (text: string) => Math.ceil(Buffer.byteLength(text) / 3);

/** What another program gave as its reason, fit to print. */
export const shownReason = (reason: string) => fit(redact(reason), MAX_REASON_COLUMNS).replace(/\.$/, "");
