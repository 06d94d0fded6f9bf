import type { State } from "../state.ts";
import { type OnKey, readKeys } from "./read-keys.ts";

// The alternate screen, no cursor, no wrapping at the edge, and pastes marked; then the reverse.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const DEFAULT_SIZE = { columns: 80, rows: 24 };
const ENDING_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
const LATE_SIGNAL_MS = 1_000;

export interface Streams {
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
}

export interface Terminal {
  size(): State["size"];
  /** Writes the rows that differ from the last frame's. */
  paint(frame: string): void;
  /** Lends the terminal, as it was found, to another program. */
  lend<Result>(work: () => Result): Result;
  restore(): void;
}

/** A signal to end arrives as the key Ctrl-C. */
export function takeTerminal({ stdin, stdout }: Streams, onKey: OnKey, onResize: () => void): Terminal {
  let painted: string[] = [];
  let stopReading: (() => void) | undefined;
  let returnedAtMs = Number.NEGATIVE_INFINITY;

  function resized(): void {
    painted = [];
    onResize();
  }

  // A Ctrl-C meant for the program that had the terminal reaches this one too, and is heard only afterwards.
  function signalled(signal: NodeJS.Signals): void {
    if (signal !== "SIGINT" || performance.now() - returnedAtMs > LATE_SIGNAL_MS) onKey("ctrl-c", false);
  }

  function enter(): void {
    stdin.setRawMode(true);
    stdout.write(ENTER);
    stopReading = readKeys(stdin, onKey);
  }

  function leave(): void {
    if (!stopReading) return;
    stopReading();
    stopReading = undefined;
    stdout.write(LEAVE);
    stdin.setRawMode(false);
  }

  function listen(how: "on" | "off"): void {
    stdout[how]("resize", resized);
    process[how]("exit", leave);
    for (const signal of ENDING_SIGNALS) process[how](signal, signalled);
  }

  listen("on");
  enter();
  return {
    size: () => (stdout.columns && stdout.rows ? { columns: stdout.columns, rows: stdout.rows } : DEFAULT_SIZE),

    paint(frame) {
      const rows = frame.split("\n");
      const changes = rows.map((row, index) => (row === painted[index] ? "" : `\x1b[${index + 1};1H\x1b[2K${row}`));
      const output = (painted.length === 0 ? "\x1b[2J" : "") + changes.join("");
      if (stopReading && output) stdout.write(output);
      painted = rows;
    },

    lend(work) {
      leave();
      try {
        return work();
      } finally {
        returnedAtMs = performance.now();
        enter();
        resized();
      }
    },

    restore() {
      listen("off");
      leave();
    },
  };
}
