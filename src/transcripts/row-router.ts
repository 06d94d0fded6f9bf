import type { NumberedRow, Reader, RowSink, TranscriptFile } from "./moments/reader.ts";
import { Recorder } from "./moments/recorder.ts";
import type { BrokenLine } from "./moments/transcript.ts";
import { READERS } from "./readers/registry.ts";

/** A file that no reader has recognised after this many lines is not a transcript. */
const MAX_UNRECOGNISED_LINES = 200;
export const MAX_LISTED_BROKEN_LINES = 1000;

export type RowRouter = ReturnType<typeof rowRouter>;

/** Finds the reader for a file by its content, and hands it the rows. */
export function rowRouter(file: TranscriptFile) {
  let reading: { reader: Reader; recorder: Recorder; sink: RowSink<object> } | undefined;
  const unrecognised: NumberedRow<object>[] = [];
  const broken: BrokenLine[] = [];
  let brokenCount = 0;
  let lastLine = 0;
  let isDamaged = false;

  function addBroken(line: BrokenLine): void {
    if (++brokenCount <= MAX_LISTED_BROKEN_LINES) broken.push(line);
  }

  function guarded(line: number, work: () => void): void {
    if (reading) reading.recorder.line = line;
    try {
      work();
    } catch {
      addBroken({ line, reason: "a row of an unexpected shape" });
    }
  }

  function route({ line, row, isKnown }: NumberedRow): void {
    lastLine = line;
    if (typeof row !== "object" || row === null || Array.isArray(row)) addBroken({ line, reason: "not a JSON object" });
    else if (isKnown && reading?.reader.skipsKnownRows) return;
    else if (reading) guarded(line, () => reading?.sink.row(row));
    else {
      unrecognised.push({ line, row, isKnown });
      const reader = READERS.find((one) => one.recognises(row));
      if (!reader) return;
      const recorder = new Recorder(reader.agent, reader.timedIds);
      reading = { reader, recorder, sink: reader.open(recorder, file) };
      for (const earlier of unrecognised.splice(0)) route(earlier);
    }
  }

  return {
    row: route,
    broken: addBroken,
    /** The rest of the file is unreadable, which is worth saying even if no reader has recognised it. */
    damaged(reason: string): void {
      isDamaged = true;
      addBroken({ line: lastLine + 1, reason: `the file ${reason}` });
    },
    isForeign: () => !reading && unrecognised.length + brokenCount > MAX_UNRECOGNISED_LINES,
    finish() {
      if (!reading && !isDamaged) return { transcript: undefined, broken: [], brokenCount: 0 };
      guarded(lastLine, () => reading?.sink.end?.(guarded));
      const transcript = reading?.recorder.finish(file.modifiedMs);
      return { transcript, broken, brokenCount, addsToEarlier: reading?.reader.skipsKnownRows };
    },
  };
}
