import type { WriteStream } from "node:tty";

const BAR_CELLS = 24;
const REDRAW_MS = 80;
const MEGABYTE = 1e6;

/** A progress bar on one line of a terminal. Anywhere else it draws nothing. */
export function progressBar(stream: WriteStream) {
  let drawnAt = 0;

  function draw(text: string): void {
    if (stream.isTTY) stream.write(`\r\x1b[K${text}`);
  }

  return {
    update(doneBytes: number, totalBytes: number): void {
      const isDone = doneBytes >= totalBytes;
      if (!isDone && performance.now() - drawnAt < REDRAW_MS) return;
      drawnAt = performance.now();
      const bar = "█".repeat(isDone ? BAR_CELLS : (BAR_CELLS * doneBytes) / totalBytes).padEnd(BAR_CELLS, "░");
      const megabytes = [doneBytes, totalBytes].map((bytes) => Math.ceil(bytes / MEGABYTE)).join(" of ");
      draw(`${bar} ${isDone ? "Mining…" : `Reading ${megabytes} MB`}`);
    },
    clear: () => draw(""),
  };
}
