import type { Recorder } from "../../recorder.ts";
import type { Moment } from "../../transcript.ts";
import { typedText } from "../../typed-text.ts";

// The same words typed again much later are another prompt.
const MAX_DELIVERY_LINES = 400;

interface Queued {
  text: string;
  moment: Moment;
  /** The agent took it in mid-turn. */
  removed: boolean;
}

/**
 * Prompts typed while the agent works. Most come again as a user row or an attachment, but in older versions an
 * `enqueue` and a `remove` are the only trace of one that was taken in mid-turn. A `remove` rarely says what it
 * removes, and some entries never leave, so the queue's order cannot be replayed.
 */
export function promptQueue(recorder: Recorder) {
  let recent: Queued[] = [];

  function discard(unwanted: (queued: Queued) => boolean): void {
    for (const queued of recent.filter(unwanted)) recorder.drop(queued.moment);
    recent = recent.filter((queued) => !unwanted(queued));
  }

  function expire(): void {
    recent = recent.filter(({ removed, moment }) => !removed || recorder.line - moment.line < MAX_DELIVERY_LINES);
  }

  return {
    operation(operation: string | undefined, key: string, blocks: string[]): void {
      expire();
      const text = blocks.map(typedText).join("");
      if (operation === "popAll") discard(({ removed }) => !removed);
      else if (operation === "remove") for (const queued of recent) queued.removed = true;
      else if (operation === "enqueue" && text && !/^\/[\w:-]+(?:\s|$)/.test(text)) {
        const moment = recorder.user(`${key} ${text}`, blocks, "queued");
        if (moment) recent.push({ text, moment, removed: false });
      }
    },

    /** A row of its own holds the prompt after all, perhaps joined with others that were queued. */
    delivered(blocks: string[]): void {
      if (recent.length === 0) return;
      expire();
      const text = `\n${blocks.map(typedText).join("\n")}\n`;
      discard((queued) => text.includes(`\n${queued.text}\n`));
    },

    end: () => discard(({ removed }) => !removed),
  };
}
