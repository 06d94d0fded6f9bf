import type { StoredMoment } from "./moments.ts";

/** What a moment says, whatever its kind. */
export function gist({ kind, text, name, paths }: StoredMoment): string {
  return kind === "interrupt" ? "(interrupted)" : text || paths.join(", ") || name || "";
}
