import Anthropic, { APIError } from "@anthropic-ai/sdk";
import type { Exchange } from "../mining/deep/exchanges.ts";
import { fit } from "../text/fit.ts";
import { REDACTED } from "../text/redact.ts";
import { messageOf, UserError } from "../text/user-error.ts";
import type { RequestBody } from "./request.ts";

const MAX_DETAIL_COLUMNS = 200;

export type Answer = Pick<Exchange, "reply" | "stopReason" | "inputTokens" | "outputTokens">;

/** The SDK reads the process's environment while it is constructed, and no option turns off its custom headers. */
function isolatedClient(apiKey: string, baseURL: string): Anthropic {
  const { env } = process;
  process.env = {};
  try {
    // A retry after a timeout could be paid for twice, and a redirect would carry the pitfalls to another host.
    const fetchOptions = { redirect: "error" } as const;
    return new Anthropic({ apiKey, baseURL, maxRetries: 0, fetchOptions, logLevel: "off", openTelemetry: false });
  } finally {
    process.env = env;
  }
}

/** Throws only if the server did not take the request. Once it has, whatever arrives is returned. */
export async function askModel(body: RequestBody, apiKey: string, baseUrl: string): Promise<Answer> {
  const events = await Promise.resolve()
    .then(() => isolatedClient(apiKey, baseUrl).messages.create(body))
    .catch((error: unknown) => {
      throw notTaken(error, apiKey, baseUrl);
    });
  const answer: Answer = { reply: "", stopReason: null, inputTokens: 0, outputTokens: 0 };
  try {
    for await (const event of events) {
      if (event.type === "message_start") answer.inputTokens = Number(event.message.usage?.input_tokens) || 0;
      if (event.type === "content_block_delta" && event.delta.type === "text_delta") answer.reply += event.delta.text;
      if (event.type !== "message_delta") continue;
      answer.stopReason = event.delta.stop_reason ? String(event.delta.stop_reason) : null;
      answer.outputTokens = Number(event.usage?.output_tokens) || 0;
    }
  } catch {
    // A stream that breaks has no stop reason, and so reads as cut off.
  }
  return answer;
}

function notTaken(error: unknown, apiKey: string, baseUrl: string): UserError {
  const { host } = new URL(baseUrl);
  const status = error instanceof APIError ? error.status : undefined;
  const detail = fit(messageOf(error).replaceAll(apiKey, REDACTED), MAX_DETAIL_COLUMNS);
  const [cause, next] =
    status === undefined
      ? [`could not be reached (${detail})`, "check deep.baseUrl and the network"]
      : status === 401 || status === 403
        ? ["did not accept the key", "check ANTHROPIC_API_KEY"]
        : status === 429 || status >= 500
          ? [`${status === 429 ? "is limiting requests" : "is overloaded or failing"} (${status})`, "try again later"]
          : [`refused the request (${detail})`, "check the deep settings in config.json"];
  return new UserError(`${host} ${cause}.\nThe pitfalls are still waiting: ${next}.`);
}
