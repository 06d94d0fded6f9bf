import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { readKeys } from "../../../src/tui/terminal/read-keys.ts";

test.each([
  ["jjG中", ["j", "j", "G", "中"]],
  ["\x1b[A\x1bOB\x1b[Z\x1b[1;5D\x1b[3~", ["up", "down", "shift-tab", "ctrl-left", "delete"]],
  ["\r\n\t\x7f\x03 ", ["enter", "enter", "tab", "backspace", "ctrl-c", " "]],
  ["\x1b", ["escape"]],
  ["\x1b\x1b", ["escape", "escape"]],
  ["\x1bj\x1b\x1b[B", ["escape", "j", "escape", "down"]],
])("%j is read as its separate keys", async (bytes, expected) => {
  const [input, keys] = [new PassThrough(), []];
  readKeys(input, (key) => keys.push(key));
  input.write(bytes);
  await expect.poll(() => keys).toEqual(expected);
});
