import type { Recorder } from "../../recorder.ts";
import type { Moment } from "../../transcript.ts";
import { typedText } from "../../typed-text.ts";

// The same words typed again much later are another prompt.
const MAX_DELIVERY_LINES = 400;

interface Queued {
  text: string;
  moment: Moment | undefined;
}

/**
 * Prompts typed while the agent works. Most come again as a user row or an attachment, but in older versions an
 * `enqueue` and a `remove` are the only trace of one that was taken in mid-turn.
 */
export function promptQueue(recorder: Recorder) {
  const waiting: Queued[] = [];
  const removed = new Map<string, Queued[]>();

  return {
    operation(operation: string | undefined, key: string, blocks: string[]): void {
      const text = blocks.map(typedText).join("");
      if (operation === "enqueue") {
        const isPrompt = text !== "" && !/^\/[\w:-]+(?:\s|$)/.test(text);
        waiting.push({ text, moment: isPrompt ? recorder.user(`${key} ${text}`, blocks, "queued") : undefined });
      } else if (operation === "remove") {
        const index = Math.max(0, blocks.length > 0 ? waiting.findIndex((queued) => queued.text === text) : 0);
        for (const queued of waiting.splice(index, 1)) {
          removed.set(queued.text, [...(removed.get(queued.text) ?? []), queued]);
        }
      } else {
        const taken = waiting.splice(0, operation === "popAll" ? waiting.length : 1);
        for (const { moment } of taken) recorder.drop(moment);
      }
    },

    /** The prompt has a row of its own after all. */
    delivered(blocks: string[]): void {
      if (waiting.length === 0 && removed.size === 0) return;
      const text = blocks.map(typedText).join("");
      const isRecent = ({ moment }: Queued) => moment && recorder.line - moment.line < MAX_DELIVERY_LINES;
      const queued = [...(removed.get(text) ?? []), ...waiting].find((one) => one.text === text && isRecent(one));
      recorder.drop(queued?.moment);
      if (queued) queued.moment = undefined;
    },

    end(): void {
      for (const { moment } of waiting) recorder.drop(moment);
    },
  };
}
