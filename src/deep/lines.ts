import { diffArrays } from "diff";
import type { History } from "../history/history.ts";
import { commandsOf } from "../shell/commands.ts";
import { errorLine, plainOutput } from "../shell/output.ts";
import { withoutNames } from "../signals/failures/signature.ts";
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
const MAX_BYTES_OF_A_BARE_ORDER = 12;
const MIN_SHARE_OF_A_RETRY = 0.5;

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

type PromptRow = Origin & { text: string; marked: string | null; agentSaid: string; pushback: boolean };
type FailureRow = Origin & { command: string; error: string; successes: string[] };

/** The prompts and failed commands that `wanted` takes, each kind oldest first. */
export async function readLines(history: History, wanted: (id: string) => boolean, userHome: string): Promise<Line[]> {
  const quote = (text: string, kind: keyof typeof BYTES) =>
    shortened(oneLine(maskPrivate(text, userHome)), BYTES[kind]);

  function promptLine({ text: whole, marked, agentSaid, pushback, ...origin }: PromptRow): Line {
    const { own, pasted, quoted } = setApart(whole, { pasted: marked, keepInline: true });
    const others = `${quoted} ${pasted}`.trim();
    const text = others ? `${quote(own, "prompt")} [pasted: ${quote(others, "paste")}]`.trim() : quote(whole, "prompt");
    const isBareOrder = !pushback && Buffer.byteLength(text) <= MAX_BYTES_OF_A_BARE_ORDER && !/[?？]/.test(text);
    const key = words(text).join(" ").replace(/\d+/g, "0") || text;
    return { ...origin, kind: "prompt", text: isBareOrder ? "" : text, context: quote(agentSaid, "agent"), key };
  }

  function failureLine({ command, error, successes, ...origin }: FailureRow): Line {
    const output = plainOutput(error);
    const cause = errorLine(output) ?? output;
    // With no output, the exit code was the answer: a search found nothing, or two files differ.
    const text = cause && `$ ${quote(command, "command")}\n  error: ${quote(cause, "error")}`;
    const programs = commandsOf(command).map(({ program }) => program);
    const key = `$ ${programs.filter((program) => program !== "cd")[0]} ${withoutNames(cause)}`;
    return { ...origin, kind: "failure", text, context: quote(changeIn(command, successes), "change"), key };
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

/** The first later success that is another try at the command, with the words that it kept left out. */
function changeIn(command: string, successes: string[]): string {
  const before = command.split(/\s+/, 200);
  for (const success of successes) {
    const parts = diffArrays(before, success.split(/\s+/, 200));
    const kept = parts.reduce((sum, { added, removed, value }) => sum + (added || removed ? 0 : value.length), 0);
    if (kept < MIN_SHARE_OF_A_RETRY * before.length) continue;
    if (parts.length === 1) return "the same command";
    const shown = parts.map(({ added, removed, value }) => {
      if (added || removed) return added ? `{+${value.join(" ")}+}` : `[-${value.join(" ")}-]`;
      return value.length > 3 ? `${value[0]} … ${value.at(-1)}` : value.join(" ");
    });
    return shown.join(" ");
  }
  return "";
}
