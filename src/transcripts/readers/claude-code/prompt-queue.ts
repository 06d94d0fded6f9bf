import { append } from "../../../text/group-by.ts";
import { typedText } from "../../../text/typed-text.ts";
import type { Recorder } from "../../moments/recorder.ts";
import type { Moment } from "../../moments/transcript.ts";

// The same words typed again much later are another prompt.
const MAX_DELIVERY_LINES = 400;

interface Queued {
  text: string;
  moment: Moment;
}

/**
 * Prompts typed while the agent works. Most come again as a user row or an attachment, but in older versions an
 * `enqueue` and a `remove` are the only trace of one that was taken in mid-turn. A `remove` rarely says what it
 * removes, and some entries never leave, so the queue's order cannot be replayed.
 */
export function promptQueue(recorder: Recorder) {
  /** Neither delivered nor taken in mid-turn yet. */
  const waiting = new Set<Queued>();
  /** Those that a later row could still deliver, each by its rarest line: the queue can be thousands long. */
  const undelivered = new Map<string, Queued[]>();

  function takeBack(): void {
    for (const { moment } of waiting) recorder.drop(moment);
    waiting.clear();
  }

  function enqueue(key: string, blocks: string[]): void {
    const text = blocks.map(typedText).join("");
    if (!text || /^\/[\w:-]+(?:\s|$)/.test(text)) return;
    const moment = recorder.user(`${key} ${text}`, blocks, "queued");
    if (!moment) return;
    const queued = { text, moment };
    const sharers = (line: string) => undelivered.get(line)?.length ?? 0;
    const rarest = text.split("\n").reduce((best, line) => (sharers(line) < sharers(best) ? line : best));
    waiting.add(queued);
    append(undelivered, rarest, queued);
  }

  return {
    operation(operation: string | undefined, key: string, blocks: string[]): void {
      if (operation === "enqueue") enqueue(key, blocks);
      else if (operation === "remove") waiting.clear();
      else if (operation === "popAll") takeBack();
    },

    /** A row of its own holds the prompt after all, perhaps joined with others that were queued. */
    delivered(blocks: string[]): void {
      if (undelivered.size === 0) return;
      const text = `\n${blocks.map(typedText).join("\n")}\n`;
      for (const line of new Set(text.split("\n"))) {
        const left = undelivered.get(line)?.filter((queued) => {
          if (!waiting.has(queued) && recorder.line - queued.moment.line >= MAX_DELIVERY_LINES) return false;
          if (!text.includes(`\n${queued.text}\n`)) return true;
          recorder.drop(queued.moment);
          waiting.delete(queued);
          return false;
        });
        if (left?.length) undelivered.set(line, left);
        else undelivered.delete(line);
      }
    },

    end: takeBack,
  };
}
