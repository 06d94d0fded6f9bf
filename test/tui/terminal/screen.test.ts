import { expect, onTestFinished, test } from "vitest";
import { openScreen } from "../../../src/tui/terminal/screen.tsx";
import { pasted, virtualTerminal } from "../drive.ts";

test.each([
  ["jjG中", ["j", "j", "G", "中"]],
  ["\x1b[A\x1bOB\x1b[Z\x1b[1;5D\x1b[3~", ["up", "down", "shift-tab", "ctrl-left", "delete"]],
  ["\r\n\t\x7f\x03 ", ["enter", "enter", "tab", "backspace", "ctrl-c", " "]],
  ["\x1b", ["escape"]],
  ["\x1b\x1b", ["escape", "escape"]],
  ["\x1bj\x1b\x1b[B", ["escape", "j", "escape", "down"]],
  [`\x1b[1;5Pa${pasted("q\rx")}b`, ["a", "q\rx", "b"]],
])("%j is read as its separate keys", async (bytes, expected) => {
  const [terminal, keys] = [virtualTerminal(), []];
  onTestFinished(openScreen(terminal, { onKey: (key) => keys.push(key), onError: expect.unreachable }).close);
  terminal.stdin.write(bytes);
  await expect.poll(() => keys).toEqual(expected);
});
