import { PassThrough, Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { onTestFinished } from "vitest";
import { readJournal } from "../../src/lessons/journal.ts";
import { localSource } from "../../src/tui/data/loaders.ts";
import { openTui } from "../../src/tui/open-tui.ts";

export const [ENTER, ESC, DOWN, RIGHT, LEFT, CLEAR] = ["\r", "\x1b", "\x1b[B", "\x1b[C", "\x1b[D", "\x15"];
export const pasted = (text) => `\x1b[200~${text}\x1b[201~`;

/** A terminal that remembers its rows. */
export function virtualTerminal(columns = 80, rows = 24) {
  const seen = { rows: [], output: "", raw: false };
  const stdin = Object.assign(new PassThrough(), { setRawMode: (raw) => Object.assign(seen, { raw }) });
  const stdout = new Writable({
    write(chunk, _, done) {
      seen.output += chunk;
      for (const part of String(chunk).split("\x1b[2J").slice(1)) if (part) seen.rows = [];
      const parts = String(chunk)
        .replaceAll("\x1b", "␛")
        .split(/␛\[(\d+);1H␛\[2K/);
      for (let at = 1; at < parts.length; at += 2) {
        seen.rows[Number(parts[at]) - 1] = stripVTControlCharacters(parts[at + 1].replaceAll("␛", "\x1b"));
      }
      done();
    },
  });
  return { stdin, stdout: Object.assign(stdout, { columns, rows }), seen };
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
