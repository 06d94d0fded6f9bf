import type { State } from "../state.ts";
import { type OnKey, readKeys } from "./read-keys.ts";

// The alternate screen, no cursor, no wrapping at the edge, and pastes marked; then the reverse.
const ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h";
const LEAVE = "\x1b[0m\x1b[?2004l\x1b[?7h\x1b[?25h\x1b[?1049l";
const DEFAULT_SIZE = { columns: 80, rows: 24 };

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

export function takeTerminal({ stdin, stdout }: Streams, onKey: OnKey, onResize: () => void): Terminal {
  let painted: string[] = [];
  let stopReading: (() => void) | undefined;

  function resized(): void {
    painted = [];
    onResize();
  }

  function take(): void {
    stdin.setRawMode(true);
    stdout.write(ENTER);
    stdout.on("resize", resized);
    stopReading = readKeys(stdin, onKey);
    process.on("exit", restore);
  }

  function restore(): void {
    if (!stopReading) return;
    stopReading();
    stopReading = undefined;
    process.off("exit", restore);
    stdout.off("resize", resized);
    stdout.write(LEAVE);
    stdin.setRawMode(false);
  }

  take();
  return {
    restore,
    size: () => (stdout.columns && stdout.rows ? { columns: stdout.columns, rows: stdout.rows } : DEFAULT_SIZE),

    paint(frame) {
      const rows = frame.split("\n");
      const changes = rows.map((row, index) => (row === painted[index] ? "" : `\x1b[${index + 1};1H\x1b[2K${row}`));
      const output = (painted.length === 0 ? "\x1b[2J" : "") + changes.join("");
      if (stopReading && output) stdout.write(output);
      painted = rows;
    },

    lend(work) {
      // Outside raw mode a Ctrl-C meant for the other program reaches this one too.
      const ignore = () => {};
      process.on("SIGINT", ignore);
      restore();
      try {
        return work();
      } finally {
        take();
        resized();
        setImmediate(() => process.off("SIGINT", ignore));
      }
    },
  };
}
