import type { Sqlite } from "../sqlite/sqlite.ts";
import type { Recorder } from "./recorder.ts";

export interface TranscriptFile {
  path: string;
  modifiedMs: number;
}

export interface NumberedRow<Row = unknown> {
  line: number;
  row: Row;
  /** An earlier scan has read it, and the file has only grown since. */
  isKnown?: boolean;
}

export interface RowSink<Row> {
  /** May throw on a row of an unexpected shape, which costs that row only. */
  row(row: Row): void;
  /** Work on a row that had to wait goes through `atLine`, so that a fault in it costs that row only. */
  end?(atLine: (line: number, work: () => void) => void): void;
}

/** All that toldyou knows of one agent's files. `Row` lists the fields used; any of them can be missing. */
export interface Reader<Row = object> {
  /** Its name in `src/agents`. */
  agent: string;
  /** Whether this row could only come from this agent. */
  recognises(row: Row): boolean;
  /** The client reuses row ids between sessions, and its copies keep their times: the time joins each id. */
  timedIds?: boolean;
  /** Each row stands alone, so those that an earlier scan has read are passed over. */
  skipsKnownRows?: boolean;
  open(recorder: Recorder, file: TranscriptFile): RowSink<Row>;
  /** A form that is one document instead of JSON lines. */
  document?: { extension: string; rows(text: string): NumberedRow<Row>[] };
}

/** Hands over a conversation's rows one by one. `read` may throw on a row of an unexpected shape, which costs that row only. */
export type EachRow = <Row>(rows: Row[], read: (row: Row) => void) => void;

export interface Conversation {
  id: string;
  /** Changes whenever its rows do. */
  stamp: unknown;
  read(recorder: Recorder, each: EachRow): void;
}

/** All that toldyou knows of one agent's SQLite database. */
export interface DatabaseReader {
  agent: string;
  /** Originals come before their forks. Undefined if the database is not this agent's. */
  conversations(database: Sqlite, path: string): Conversation[] | undefined;
}
