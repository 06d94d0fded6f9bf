import { graphemes } from "../../text/cells.ts";

/** `caret` counts code units. */
export interface Line {
  text: string;
  caret: number;
}

const MAX_TYPED_CHARS = 2_000;

export const lineOf = (text: string): Line => ({ text, caret: text.length });

/** The line after a key, with the keys that a shell gives a line. */
export function editLine({ text, caret }: Line, key: string): Line {
  const [before, after] = [text.slice(0, caret), text.slice(caret)];
  const previous = () => caret - (graphemes(before).at(-1)?.length ?? 0);
  const next = () => caret + (graphemes(after)[0]?.length ?? 0);
  const previousWord = () => before.trimEnd().lastIndexOf(" ") + 1;
  const nextWord = () => caret + (/^\s*\S*/.exec(after)?.[0].length ?? 0);
  const without = (from: number, to: number) => ({ text: text.slice(0, from) + text.slice(to), caret: from });
  switch (key) {
    case "left":
      return { text, caret: previous() };
    case "right":
      return { text, caret: next() };
    case "ctrl-left":
      return { text, caret: previousWord() };
    case "ctrl-right":
      return { text, caret: nextWord() };
    case "home":
    case "ctrl-a":
      return { text, caret: 0 };
    case "end":
    case "ctrl-e":
      return lineOf(text);
    case "backspace":
      return without(previous(), caret);
    case "delete":
    case "ctrl-d":
      return without(caret, next());
    case "ctrl-w":
      return without(previousWord(), caret);
    case "ctrl-u":
      return without(0, caret);
    case "ctrl-k":
      return without(caret, text.length);
    default:
      return withInserted({ text, caret }, Array.from(key).length === 1 ? key : "");
  }
}

export function withInserted({ text, caret }: Line, insertion: string): Line {
  const room = Math.max(0, MAX_TYPED_CHARS - text.length);
  const added = graphemes(insertion).slice(0, room).join("");
  return { text: text.slice(0, caret) + added + text.slice(caret), caret: caret + added.length };
}
