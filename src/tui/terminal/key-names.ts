// Ink splits the input into sequences, but version 6 cannot name them: its `useInput` takes Backspace for Delete, gives
// keys that arrive together as one, knows no paste, and throws on some keys, such as Ctrl-F1.

const ESCAPE = "\x1b";
const CTRL_C = "\x03";
const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

const CONTROLS: Record<string, string> = {
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\x7f": "backspace",
  [ESCAPE]: "escape",
};

/** By what follows `Esc [` or `Esc O`. */
const SEQUENCES: Record<string, string> = {
  ...{ A: "up", B: "down", C: "right", D: "left", H: "home", F: "end", Z: "shift-tab" },
  ...{ "1~": "home", "7~": "home", "4~": "end", "8~": "end", "3~": "delete", "5~": "pageup", "6~": "pagedown" },
  ...{ "1;5C": "ctrl-right", "1;5D": "ctrl-left" },
};

/** A key is its character, or a name such as `enter`, `up` or `ctrl-c`. A paste comes whole, as its text. */
export type OnKey = (key: string, pasted: boolean) => void;

/** Turns the pieces of input that Ink emits into keys. */
export function keyReader(onKey: OnKey): (input: string) => void {
  let paste: string | undefined;
  return (input) => {
    if (input === PASTE_START) paste = "";
    else if (input === PASTE_END) {
      if (paste) onKey(paste, true);
      paste = undefined;
    }
    // A paste whose end never comes must not swallow Ctrl-C.
    else if (paste !== undefined && !input.includes(CTRL_C)) paste += input;
    else for (const name of namesOf(input)) onKey(name, false);
  };
}

// Alt is not used here, so an Esc and the key that quickly follows it are two keys.
function namesOf(input: string): string[] {
  const last = input.lastIndexOf(ESCAPE);
  if (last < 0 || !/^[[O]./.test(input.slice(last + 1))) return Array.from(input, nameOf);
  const name = SEQUENCES[input.slice(last + 2)];
  return [...Array.from(input.slice(0, last), nameOf), ...(name ? [name] : [])];
}

function nameOf(character: string): string {
  const code = character.charCodeAt(0);
  return CONTROLS[character] ?? (code < 32 ? `ctrl-${String.fromCharCode(code + 96)}` : character);
}
