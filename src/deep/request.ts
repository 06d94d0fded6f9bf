import type { DeepSettings } from "../home/settings/deep.ts";
import type { Decisions } from "../lessons/journal.ts";
import { referenceTo, replyFormat } from "../mining/deep/reply.ts";
import { storable } from "../text/clip.ts";
import { homeAsTilde } from "../text/home-as-tilde.ts";
import { oneLine } from "../text/terminal-safe.ts";
import { UserError } from "../text/user-error.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import type { Pitfall, WaitingFamily } from "./pitfalls.ts";

// Prose takes about four bytes to a token, and commands and Chinese about three.
const BYTES_PER_TOKEN = 3;
const TEXT_HEAD_CHARS = 350;
const TEXT_TAIL_CHARS = 150;
const NEIGHBOUR_CHARS = 160;

/** The body of a request to the Messages API. */
export interface RequestBody {
  model: string;
  max_tokens: number;
  stream: true;
  system: string;
  messages: [{ role: "user"; content: string }];
  output_config: { format: { type: "json_schema"; schema: Record<string, unknown> } };
}

export interface Request {
  body: RequestBody;
  estimatedTokens: number;
  families: WaitingFamily[];
}

const tokensOf = (value: unknown) => Math.ceil(Buffer.byteLength(JSON.stringify(value)) / BYTES_PER_TOKEN);

/** A request for as many of the latest families as the settings allow. */
export function buildRequest(
  waiting: WaitingFamily[],
  { lessons, hidden }: Pick<Decisions, "lessons" | "hidden">,
  settings: DeepSettings,
  userHome: string,
): Request {
  const quote = (text: string, headChars = TEXT_HEAD_CHARS, tailChars = TEXT_TAIL_CHARS) =>
    oneLine(storable(homeAsTilde(text, userHome), headChars, tailChars)) || undefined;
  const lines = [
    ...lessons.map(({ summary, solution }) => JSON.stringify({ lesson: quote(summary), solution: quote(solution) })),
    ...hidden.map(({ summary }) => JSON.stringify({ hidden: quote(summary) })),
  ];
  const projects = [...new Set(waiting.flatMap(({ pitfalls }) => pitfalls.map(({ project }) => project)))];
  const lineOf = ({ id, project, agent, kind, tool, text, error, neighbour }: Pitfall, family: number) =>
    JSON.stringify({
      id: referenceTo(id),
      family,
      project: projects.indexOf(project) + 1,
      agent,
      ...(kind === "prompt" && { agentHadSaid: quote(neighbour, 0, NEIGHBOUR_CHARS) }),
      tool: tool ?? undefined,
      [kind]: quote(text),
      ...(kind === "call" && { error: quote(error), nextSuccess: quote(neighbour, NEIGHBOUR_CHARS, 0) }),
    });

  const families: WaitingFamily[] = [];
  let tokens = tokensOf(bodyOf(lines, settings));
  for (const family of waiting.slice(0, settings.maxFamilies)) {
    const own = family.pitfalls.map((pitfall) => lineOf(pitfall, families.length + 1));
    tokens += tokensOf(own.join("\n"));
    if (tokens > settings.maxInputTokens) break;
    lines.push(...own);
    families.push(family);
  }
  if (families.length < 2) {
    throw new UserError(
      `deep.maxInputTokens is ${settings.maxInputTokens}, too few for the pitfalls of two families. Nothing was sent.\nRaise it in config.json.`,
    );
  }
  const body = bodyOf(lines, settings);
  return { body, estimatedTokens: tokensOf(body), families };
}

function bodyOf(lines: string[], { model, maxOutputTokens }: DeepSettings): RequestBody {
  return {
    model,
    max_tokens: maxOutputTokens,
    // Node gives up on a response whose headers take five minutes, by when the reply has been paid for.
    stream: true,
    system: INSTRUCTIONS,
    messages: [{ role: "user", content: lines.join("\n") }],
    output_config: { format: { type: "json_schema", schema: replyFormat() } },
  };
}
