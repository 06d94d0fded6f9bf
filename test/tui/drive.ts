import { PassThrough, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import xterm from "@xterm/headless";
import { onTestFinished } from "vitest";
import { readJournal } from "../../src/lessons/journal.ts";
import { localSource } from "../../src/tui/data/loaders.ts";
import { openTui } from "../../src/tui/open-tui.ts";

export const [ENTER, ESC, DOWN, RIGHT, LEFT, CLEAR] = ["\r", "\x1b", "\x1b[B", "\x1b[C", "\x1b[D", "\x15"];
export const pasted = (text) => `\x1b[200~${text}\x1b[201~`;

/** A terminal with room for a frame of this many rows, and for the line break that Ink puts after it. */
export function virtualTerminal(columns = 80, frameRows = 24) {
  const rows = frameRows + 1;
  const emulator = new xterm.Terminal({ cols: columns, rows, convertEol: true, allowProposedApi: true });
  const rowAt = (index) => emulator.buffer.active.getLine(index)?.translateToString(true) ?? "";
  const seen = {
    output: "",
    raw: false,
    get rows() {
      return Array.from({ length: stdout.rows - 1 }, (_, index) => rowAt(index));
    },
  };
  const setRawMode = (raw) => Object.assign(seen, { raw });
  const stdin = Object.assign(new PassThrough(), { isTTY: true, setRawMode, ref() {}, unref() {} });
  const stdout = new Writable({
    write(chunk, _, done) {
      seen.output += chunk;
      if (emulator.cols !== stdout.columns || emulator.rows !== stdout.rows)
        emulator.resize(stdout.columns, stdout.rows);
      emulator.write(chunk);
      done();
    },
  });
  const drained = () => new Promise((resolve) => emulator.write("", resolve));
  return { stdin, stdout: Object.assign(stdout, { columns, rows }), seen, drained };
}

/** The TUI on a virtual terminal, once it has loaded. */
export async function drive(
  box,
  { screen = "review", columns = 80, rows = 24, env = {}, throwAway = false, source } = {},
) {
  const terminal = virtualTerminal(columns, rows);
  const host = { ...box.host, env: { ...box.host.env, ...env } };
  const options = { host, store: box.store, screen, throwAway };
  const { session, closed } = openTui(options, terminal, source ?? localSource(box.store, host));
  onTestFinished(() => session.stop());
  const frame = () => terminal.seen.rows.join("\n");
  async function settled() {
    do await sleep(2);
    while (!session.isIdle());
    // Ink paints the last of several quick frames from a timer.
    await sleep(2);
    await terminal.drained();
    return frame();
  }
  async function press(...keys) {
    for (const key of keys) {
      terminal.stdin.write(key);
      if (key === ESC) await sleep(40);
      await settled();
    }
    return frame();
  }
  if (!source) await settled();
  const journal = () => readJournal(box.store).entries;
  return { ...terminal, session, closed, frame, settled, press, journal };
}
