import Anthropic, { APIConnectionError, APIError } from "@anthropic-ai/sdk";
import type { DeepSettings } from "../../home/settings/deep.ts";
import { REDACTED } from "../../text/redact.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { messageOf, UserError } from "../../text/user-error.ts";
import { type Answer, type Backend, MAX_REQUEST_TOKENS, type Question, SYSTEM_PROMPT, shownReason } from "./backend.ts";

const DEFAULT_MODEL = "claude-sonnet-5-6";
const DEFAULT_URL = "https://api.anthropic.com";
/** The API takes a model's thinking out of `max_tokens`, so the reply alone would never get its limit. */
const THINKING_TOKENS = 24_000;
const MAX_TOKENS_OF_ANY_MODEL = 64_000;

const ADVICE: Record<string, string> = {
  max_tokens: "Raise deep.maxOutputTokens, or lower deep.effort.",
  model_context_window_exceeded: "The model's context was full: lower deep.maxInputTokens.",
};

/** Anthropic's Messages API, or any server that streams it. */
export function apiBackend(settings: DeepSettings, apiKey: string): Backend {
  const { model = DEFAULT_MODEL, baseUrl = DEFAULT_URL, effort, maxOutputTokens } = settings;
  const { host } = new URL(baseUrl);

  async function ask({ text, schema }: Question, signal: AbortSignal): Promise<Answer> {
    const body: Anthropic.MessageCreateParamsStreaming = {
      model,
      max_tokens: Math.max(maxOutputTokens, Math.min(maxOutputTokens + THINKING_TOKENS, MAX_TOKENS_OF_ANY_MODEL)),
      // Node gives up on a response whose headers take five minutes, by when the reply has been paid for.
      stream: true,
      system: SYSTEM_PROMPT,
      messages: [{ role: "user", content: text }],
      output_config: { format: { type: "json_schema", schema }, ...(effort && { effort }) },
    };
    const events = await Promise.resolve()
      .then(() => isolatedClient(apiKey, baseUrl).messages.create(body, { signal }))
      .catch((error: unknown) => {
        throw notAnswered(error, apiKey, host);
      });
    const answer: Answer = { ending: "cut off", text: "", model, inputTokens: 0, outputTokens: 0 };
    try {
      for await (const event of events) take(event, answer);
    } catch (error) {
      // An error that the server reports inside the stream is a failed request. A broken connection may be billed.
      if (error instanceof APIError && error.error) throw notAnswered(error, apiKey, host);
    }
    return answer;
  }

  const recipient = `${oneLine(model)} at ${host}`;
  const makerOf = baseUrl === DEFAULT_URL ? "claude-code" : undefined;
  return { name: "api", recipient, makerOf, maxRequestTokens: MAX_REQUEST_TOKENS, ask };
}

function take(event: Anthropic.RawMessageStreamEvent, answer: Answer): void {
  if (event.type === "message_start") answer.inputTokens = Number(event.message.usage?.input_tokens) || 0;
  if (event.type === "content_block_delta" && event.delta.type === "text_delta") answer.text += event.delta.text;
  if (event.type !== "message_delta") return;
  const reason = String(event.delta.stop_reason);
  answer.advice = ADVICE[reason];
  answer.ending = reason === "refusal" ? "refused" : answer.advice ? "cut off" : "answered";
  answer.outputTokens = Number(event.usage?.output_tokens) || 0;
}

/** The SDK reads the process's environment while it is constructed, and no option turns off its custom headers. */
function isolatedClient(apiKey: string, baseURL: string): Anthropic {
  const { env } = process;
  process.env = {};
  try {
    // A retry after a timeout could be paid for twice, and a redirect would carry the history to another host.
    const fetchOptions = { redirect: "error" } as const;
    return new Anthropic({ apiKey, baseURL, maxRetries: 0, fetchOptions, logLevel: "off", openTelemetry: false });
  } finally {
    process.env = env;
  }
}

function notAnswered(error: unknown, apiKey: string, host: string): UserError {
  const reported = error instanceof APIError && !(error instanceof APIConnectionError) ? error : undefined;
  const given = (reported?.error as { error?: { message?: string } } | undefined)?.error?.message;
  const reason = shownReason(String(given ?? messageOf(error)).replaceAll(apiKey, REDACTED));
  const [cause, next] = reported ? causeOf(reported) : ["could not be reached", "Check deep.baseUrl and the network"];
  return new UserError(`${host} ${cause}: ${reason}.\n${next}.`);
}

function causeOf({ status, type }: APIError): [cause: string, next: string] {
  if (status === 401) return ["did not accept the key", "Check ANTHROPIC_API_KEY"];
  if (status === 403) return ["does not allow this request", "Check what the key may use, and deep.model"];
  if (status === 429 || type === "rate_limit_error") return ["is limiting requests", "Try again later"];
  // An error inside a stream has no status.
  if (status === undefined || status >= 500) return ["is overloaded or failing", "Try again later"];
  return ["refused the request", "Check the deep settings in config.json"];
}
