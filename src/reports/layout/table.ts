import type { Rate } from "../../audit/audit.ts";
import type { Figure } from "../../audit/selector.ts";

/** A part of the audit, before a format draws it. Any text in it may come from a transcript. */
export interface Section {
  id: string;
  title: string;
  /** How to read it. */
  note?: string;
  tables: Table[];
  sentences?: Cell[][];
}

export interface Table {
  /** The first column names the row, and takes the room that is left. */
  columns: Column[];
  rows: Cell[][];
  /** How many rows the short audit shows. */
  brief: number;
  /** The terminal cells that a row's name should get before minor columns are kept. */
  nameRoom?: number;
}

export interface Column {
  title: string;
  left?: boolean;
  /** The first to go where room is short. */
  minor?: boolean;
}

export interface Cell {
  text: string;
  figure?: Figure;
  quiet?: boolean;
  /** Names the list that the figure opens to. */
  title?: string;
  /** The candidate whose evidence the figure counts. */
  candidate?: string;
  /** The person's own sentences, shown under a row's name. */
  quotes?: string[];
  /** Drawn as a sparkline. */
  trend?: (number | null)[];
  /** Drawn as a bar where there is room: from 0 to 1 within its column. */
  bar?: { value: number; low?: number; high?: number };
}

export const ID_COLUMN: Column = { title: "id", left: true };
const TOO_FEW = "too few";

export function whole(number: number): string {
  return Math.round(number).toLocaleString("en-US");
}

/** Two significant digits are all that these estimates can carry. */
export function rounded(number: number): string {
  if (number === 0 || number >= 9.95) return whole(number);
  return number.toFixed(number < 0.095 ? 2 : 1);
}

export function percent(part: number, all: number): string {
  return `${whole(all > 0 ? (100 * part) / all : 0)}%`;
}

export function plain(text: string): Cell {
  return { text };
}

export function quiet(text: string): Cell {
  return { text, quiet: true };
}

export function counted(figure: Figure, text = whole(figure.count)): Cell {
  return { text, figure };
}

/** Two points always look like a rise or a fall, so a trend needs three. */
export function isTrend(values: (number | null)[]): boolean {
  return values.filter((value) => value !== null).length > 2;
}

/** A rate and its interval, per 100 or per one. Without its sign, a rate per 100 would be read as a count. */
export function rateCells(rate: Rate, per: 1 | 100 = 100): [Cell, Cell] {
  const shown = (per100: number) => rounded((per100 * per) / 100);
  const { per100, interval } = rate;
  const sign = per === 100 ? "%" : "";
  return [
    { text: per100 === null ? "-" : shown(per100) + sign, figure: rate, quiet: !interval },
    quiet(interval ? `${shown(interval.low)}–${shown(interval.high)}${sign}` : TOO_FEW),
  ];
}

/** An id is for typing into a command on this machine, and means nothing to the reader of a shared report. */
export function withoutIds(content: Section): Section {
  const tables = content.tables.map((table) => {
    const kept = <Item>(row: Item[]) => row.filter((_, index) => table.columns[index] !== ID_COLUMN);
    return { ...table, columns: kept(table.columns), rows: table.rows.map(kept) };
  });
  return { ...content, tables };
}

/** Leaves out tables without rows, and then a section without content. */
export function section(content: Section): Section[] {
  const tables = content.tables.filter(({ rows }) => rows.length > 0);
  return tables.length + (content.sentences?.length ?? 0) > 0 ? [{ ...content, tables }] : [];
}
