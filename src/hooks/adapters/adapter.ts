import type { Host } from "../../home/home.ts";
import type { HookEvent, Reply } from "./event.ts";

export type Fields = Record<string, unknown>;

/** One agent's hook contract. */
export interface Adapter {
  read(payload: Fields, host: Host): HookEvent;
  /** What to print, as JSON. */
  write(reply: Reply, event: HookEvent): object | undefined;
  /** Set if context that is given before a call reaches no model. */
  hintsAfterCall?: true;
}

export function textOf(value: unknown): string | undefined {
  return typeof value === "string" && value !== "" ? value : undefined;
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}
