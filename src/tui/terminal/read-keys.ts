import { emitKeypressEvents, type Interface, type Key } from "node:readline";

const ESCAPE = "\x1b";
// Node waits half a second to see whether an Esc begins a sequence.
const ESCAPE_WAIT_MS = 25;

/** A paste comes whole, as its text. */
export type OnKey = (key: string, pasted: boolean) => void;

/**
 * Gives each key as its character, or by a name such as `enter`, `up` or `ctrl-c`. Ink's own input would give keys
 * that arrive together as one string. Returns the function that stops reading.
 */
export function readKeys(input: NodeJS.ReadableStream, onKey: OnKey): () => void {
  let paste: string | undefined;
  function listener(_: unknown, key: Key): void {
    if (key.name === "paste-start") paste = "";
    else if (key.name === "paste-end") {
      if (paste) onKey(paste, true);
      paste = undefined;
    }
    // A paste whose end never comes must not swallow Ctrl-C.
    else if (paste !== undefined && key.sequence !== "\x03") paste += key.sequence ?? "";
    else for (const name of namesOf(key)) onKey(name, false);
  }
  emitKeypressEvents(input, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
  input.on("keypress", listener).resume();
  return () => input.off("keypress", listener).pause();
}

// Node folds an Esc into the key that quickly follows it, as Alt. Nothing here uses Alt, so they are two keys again.
function namesOf({ sequence = "", name, ctrl, shift }: Key): string[] {
  const rest = sequence.replaceAll(ESCAPE, "");
  const isSequence = rest.length > 1 && /^[[O]/.test(rest);
  const escapes: string[] = Array(Math.max(0, sequence.length - rest.length - (isSequence ? 1 : 0))).fill("escape");
  if (rest === "") return escapes;
  if (!isSequence && !/\p{Cc}/u.test(rest)) return [...escapes, rest];
  return [...escapes, name === "return" ? "enter" : `${ctrl ? "ctrl-" : ""}${shift ? "shift-" : ""}${name}`];
}
