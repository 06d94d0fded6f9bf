import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { text as textOf } from "node:stream/consumers";
import type { DeepSettings } from "../../home/settings/deep.ts";
import { parseObject } from "../../text/parse-object.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { messageOf, UserError } from "../../text/user-error.ts";
import {
  type Answer,
  type Backend,
  MAX_REQUEST_TOKENS,
  type Question,
  SYSTEM_PROMPT,
  shownReason,
  TooLong,
  tokensIn,
} from "./backend.ts";

/** Where Ollama, LM Studio and llama.cpp listen by default. */
const USUAL_URLS = [11434, 1234, 8080].map((port) => `http://127.0.0.1:${port}`);
/** What Ollama and LM Studio give a model unless they are told otherwise. */
const DEFAULT_CONTEXT_TOKENS = 4096;
const REQUEST_SHARE_OF_CONTEXT = 0.75;
const MAX_CHARS_PER_TOKEN = 5.5;
const LOOKUP_TIMEOUT_MS = 5000;
const ABOUT_CONTEXT = /context|too long/i;

interface Completion {
  error?: string | { message?: string; type?: string };
  choices?: { finish_reason?: string; message?: { content?: string | null } }[];
  usage?: { prompt_tokens?: number; completion_tokens?: number };
}

/** A server that speaks OpenAI's chat completions, and needs no key. A dry run must not call it, so it is `unasked`. */
export async function localBackend(settings: DeepSettings, unasked = false): Promise<Backend> {
  const urls = settings.baseUrl ? [settings.baseUrl.replace(/(?:\/v1)?\/*$/, "")] : USUAL_URLS;
  const { url, model, ...server } = unasked ? { url: urls[0] ?? "", ...settings } : await findServer(urls, settings);
  const contextTokens = server.contextTokens ?? DEFAULT_CONTEXT_TOKENS;
  const { host } = new URL(url);

  async function ask({ text, schema }: Question, signal: AbortSignal): Promise<Answer> {
    const { status, body } = await call<Completion>(`${url}/v1/chat/completions`, signal, {
      model,
      messages: [
        { role: "system", content: SYSTEM_PROMPT },
        { role: "user", content: text },
      ],
      temperature: 0,
      // Without a limit, Ollama makes room for a long reply by forgetting the request.
      max_tokens: Math.min(settings.maxOutputTokens, Math.max(1, contextTokens - tokensIn(text))),
      response_format: { type: "json_schema", json_schema: { name: "reply", strict: true, schema } },
    }).catch((error: unknown) => {
      throw new UserError(`${host} could not be reached: ${shownReason(messageOf(error))}.\nIs the server running?`);
    });
    const tooLong = (cause: string) =>
      new TooLong(`${host} ${cause}.\nGive the model a larger context, and set deep.contextTokens to it.`);
    if (status !== 200 || body?.error) {
      const reason = shownReason(`${(typeof body?.error === "object" ? body.error?.message : body?.error) ?? status}`);
      if (ABOUT_CONTEXT.test(reason)) throw tooLong(`has no room for the request: ${reason}`);
      throw new UserError(`${host} refused the request: ${reason}.\nCheck deep.baseUrl and deep.model.`);
    }
    const [choice] = body?.choices ?? [];
    const { prompt_tokens: inputTokens = 0, completion_tokens: outputTokens = 0 } = body?.usage ?? {};
    if (wasTruncated(text, inputTokens)) throw tooLong(`read only ${inputTokens} tokens of the request`);
    if (choice?.finish_reason === "length" && outputTokens >= settings.maxOutputTokens) {
      return { ending: "cut off", text: "", advice: "Raise deep.maxOutputTokens.", model, inputTokens, outputTokens };
    }
    if (choice?.finish_reason === "length") throw tooLong("ran out of room before the reply ended");
    // LM Studio answers so when the request does not fit.
    if (!choice?.message?.content?.trim()) throw tooLong("gave an empty reply");
    return { ending: "answered", text: choice.message.content, model, inputTokens, outputTokens };
  }

  return {
    name: "local",
    recipient: `${oneLine(model ?? "the model")} at ${host}`,
    maxRequestTokens: Math.min(MAX_REQUEST_TOKENS, Math.floor(contextTokens * REQUEST_SHARE_OF_CONTEXT)),
    ask,
  };
}

/** Ollama cuts a request to its context in silence. The count is then too low for the text, or that very size. */
function wasTruncated(text: string, countedTokens: number): boolean {
  if (countedTokens === 0) return false;
  const fillsAContext = [0, 1].some((kept) => (countedTokens + kept) % 1024 === 0);
  return fillsAContext || countedTokens < text.length / MAX_CHARS_PER_TOKEN;
}

async function findServer(urls: string[], settings: DeepSettings) {
  const lookUp = <Body extends object>(url: string) =>
    call<Body>(url, AbortSignal.timeout(LOOKUP_TIMEOUT_MS)).catch(() => undefined);
  for (const url of urls) {
    const listing = await lookUp<{ data?: { id: string }[] | null }>(`${url}/v1/models`);
    // Any web application may be on port 8080, and it must not be sent the history.
    if (!listing || (!settings.baseUrl && listing.body?.data === undefined)) continue;
    const model = settings.model ?? listing.body?.data?.find(({ id }) => !/embed/i.test(id))?.id;
    if (!model) throw new UserError(`${new URL(url).host} lists no model.\nLoad one, or name it in deep.model.`);
    // Only llama.cpp says how large its context is.
    const properties = await lookUp<{ default_generation_settings?: { n_ctx?: number } }>(`${url}/props`);
    return {
      url,
      model,
      contextTokens: settings.contextTokens ?? properties?.body?.default_generation_settings?.n_ctx,
    };
  }
  const hosts = urls.map((url) => new URL(url).host).join(", ");
  throw new UserError(`no model server answers at ${hosts}.\nStart one, or give its address in deep.baseUrl.`);
}

/** Not `fetch`, which gives up after five minutes of silence: a model on a CPU can take longer. */
async function call<Body extends object>(url: string, signal: AbortSignal, payload?: object) {
  const options = { signal, method: payload ? "POST" : "GET", headers: { "content-type": "application/json" } };
  const request = (url.startsWith("https:") ? https : http).request(url, options);
  const [response] = (await once(request.end(payload && JSON.stringify(payload)), "response")) as [IncomingMessage];
  return { status: response.statusCode, body: parseObject<Body>(await textOf(response)) };
}
