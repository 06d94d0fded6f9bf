import { uniqBy } from "es-toolkit";
import type { OpenOptions } from "../history/open.ts";
import type { Host, Store } from "../home/home.ts";
import type { Rule } from "../lessons/lesson.ts";
import { readHistory } from "../scan/derive/current.ts";
import { maskPrivate } from "../text/mask-private.ts";
import { oneLine } from "../text/terminal-safe.ts";
import { UserError } from "../text/user-error.ts";
import { type Backend, tokensIn } from "./backends/backend.ts";
import { type Line, readLines } from "./lines.ts";
import { questionOf } from "./questions.ts";
import { readRewrite } from "./reply.ts";
import type { Request } from "./request.ts";

const MAX_LINES = 20;

export type Wording = Pick<Rule, "summary" | "problem" | "solution">;

/** The request for a better wording of a draft, with as much of its latest evidence as the model has room for. */
export async function rewriteRequest(
  { host, store }: { host: Host; store: Store },
  backend: Backend,
  { wording, evidence }: { wording: Wording; evidence: string[] },
  options: OpenOptions = {},
): Promise<Omit<Request, "exchange">> {
  const wanted = new Set(evidence);
  const all = await readHistory(store, (history) => readLines(history, (id) => wanted.has(id), host.userHome), options);
  const draft = [wording.summary, wording.problem, wording.solution].map((text) =>
    oneLine(maskPrivate(text, host.userHome)),
  );
  const questionWith = (lines: Line[]) =>
    questionOf("rewrite", [["# Draft", ...draft].join("\n"), ["# Moments", ...lines.map(textOf)].join("\n")]);
  const worthSending = all.filter(({ text }) => text);
  const lines = uniqBy(worthSending, ({ text, context }) => text + context).slice(-MAX_LINES);
  while (lines.length > 1 && tokensIn(questionWith(lines).text) > backend.maxRequestTokens) lines.shift();
  const question = questionWith(lines);
  return { question, lines, tokens: tokensIn(question.text) };
}

function textOf({ kind, text, context }: Line): string {
  if (!context) return `- ${text}`;
  return kind === "prompt" ? `  agent: ${context}\n- ${text}` : `- ${text}\n  then worked: ${context}`;
}

export async function askForWording(
  backend: Backend,
  { question }: Pick<Request, "question">,
  signal: AbortSignal,
): Promise<Wording> {
  const { ending, text } = await backend.ask(question, signal);
  const wording = ending === "answered" ? readRewrite(text) : `it was ${ending}`;
  if (typeof wording === "string") throw new UserError(`the model's reply could not be used: ${wording}.`);
  return wording;
}
