import type { History } from "../history/history.ts";
import type { Fix } from "../signals/failures/failure.ts";
import { readFailures } from "../signals/failures/read-failures.ts";
import { maskPrivate } from "../text/mask-private.ts";
import { setApart } from "../text/own-words.ts";
import { oneLine } from "../text/terminal-safe.ts";
import { words } from "../text/tokens.ts";

/** How much of the head and the tail of each kind of text is sent. */
const BYTES = {
  prompt: [480, 240],
  paste: [120, 60],
  agent: [0, 130],
  command: [130, 70],
  error: [170, 40],
  change: [120, 40],
} as const;
/** A prompt this short means what the agent's message makes it mean, unless the offline detector is sure that it is an order. */
const SHORT_BYTES = 24;
const MAX_SCORE_OF_AN_ORDER = 0.1;

interface Origin {
  id: string;
  family: string;
  project: string;
  agent: string;
  /** Milliseconds since 1970. */
  time: number;
}

/** One moment, as a request shows it. */
export interface Line extends Origin {
  kind: "prompt" | "failure";
  /** Empty if it is not worth sending. */
  text: string;
  /** Above a prompt, the end of the agent's message. Below a failure, what the command that then worked had changed. */
  context: string;
  /** Lines of one key are sent as one. */
  key: string;
}

type PromptRow = Origin & { text: string; marked: string | null; agentSaid: string; score: number };
type FailureRow = Origin & { command: string };

/** The prompts and failed commands that `wanted` takes, each kind oldest first. */
export async function readLines(history: History, wanted: (id: string) => boolean, userHome: string): Promise<Line[]> {
  const quote = (text: string, kind: keyof typeof BYTES) =>
    shortened(oneLine(maskPrivate(text, userHome)), BYTES[kind]);

  function promptLine({ text: whole, marked, agentSaid, score, ...origin }: PromptRow): Line {
    const { own, pasted, quoted } = setApart(whole, { pasted: marked, keepInline: true });
    const others = `${quoted} ${pasted}`.trim();
    const text = others ? `${quote(own, "prompt")} [pasted: ${quote(others, "paste")}]`.trim() : quote(whole, "prompt");
    const [bytes, isOrder] = [Buffer.byteLength(text), score < MAX_SCORE_OF_AN_ORDER];
    const isBareOrder = isOrder && bytes <= SHORT_BYTES / 2 && !/[?？]/.test(text);
    const key = bytes <= SHORT_BYTES && !isOrder ? origin.id : words(text).join(" ").replace(/\d+/g, "0") || text;
    return { ...origin, kind: "prompt", text: isBareOrder ? "" : text, context: quote(agentSaid, "agent"), key };
  }

  const signals = new Map((await readFailures(history)).map((failure) => [failure.id, failure]));

  function failureLine({ command, ...origin }: FailureRow): Line {
    const { line = "", signature = "", fix = null } = signals.get(origin.id) ?? {};
    // With no output, the exit code was the answer: a search found nothing, or two files differ.
    const text = line && `$ ${quote(command, "command")}\n  error: ${quote(line, "error")}`;
    const key = `$ ${signature || text}`;
    return { ...origin, kind: "failure", text, context: fix ? quote(describeFix(fix), "change") : "", key };
  }

  const prompts = await history.query<PromptRow>("deep/prompts");
  const failures = await history.query<FailureRow>("deep/failures");
  return [
    ...prompts.filter(({ id }) => wanted(id)).map(promptLine),
    ...failures.filter(({ id }) => wanted(id)).map(failureLine),
  ];
}

/** By bytes, which follow a text's cost in tokens better than characters do. */
export function shortened(text: string, [head, tail]: readonly [number, number]): string {
  const bytes = Buffer.from(text);
  if (bytes.length <= head + tail + 3) return text;
  return `${bytes.subarray(0, head)}…${bytes.subarray(bytes.length - tail)}`.replace(/\ufffd*…\ufffd*/g, "…");
}

/** What the command that worked had changed, without the words that it kept. */
function describeFix({ kind, command, added, removed }: Fix): string {
  if (kind === "sandbox") return "the same, outside the sandbox";
  if (kind === "step") return `the same, after ${added.join(" ")}`;
  if (kind === "folder") return `the same, in the folder ${added.join(" ")}`;
  const changes = [added.length > 0 && `with ${added.join(" ")}`, removed.length > 0 && `without ${removed.join(" ")}`];
  return changes.some(Boolean) ? [command.head, ...changes].filter(Boolean).join(" ") : command.words.join(" ");
}
