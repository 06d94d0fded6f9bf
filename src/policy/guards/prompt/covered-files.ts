// Whether an order to delete covers a file. Only 16-bit checksums of its names and words are stored.
import { anyOf } from "./any-of.ts";

export interface DeleteScope {
  /** The paths that it says to delete. Only these unlock a protected path. */
  named: number[];
  /** Words and paths that describe the files: "drafts", "the start command". */
  described: number[];
  spared: number[];
  /** How far it reaches beyond those, within the project: files that are listed one by one, or everything. */
  reach?: "files" | "project";
}

interface Place {
  top: string;
}

const MAX_MARKS = 100;
const MARK_VALUES = 65_521;
const MAX_PATH_PARTS = 12;

export const PADDING = new RegExp(
  `^${anyOf("the this that these those both only just my our all also too now please entire whole files? folders? director(?:y|ies) dir it them yes completely again")}$`,
);
// These say nothing about a file's name.
export const VAGUE = new RegExp(
  `^${anyOf(
    `a an and or of in on to for from with that which is are was were be you we i me your its no not any some ones? other others rest same too up out
    old(?:er)? unused obsolete stale dead extra remaining leftovers? duplicates? duplicated unneeded unnecessary redundant outdated empty untracked related
    stuff things everything anything junk need(?:ed)? longer anymore used created made added just code src lib app shall should want can like would`,
  )}$`,
);

/** The space keeps a word's checksum apart from that of a path. */
export function wordKeys(text: string): string[] {
  return text
    .split(/[^a-z0-9à-\uffff]+/)
    .filter((word) => word.length > 1 && !PADDING.test(word) && !VAGUE.test(word))
    .map(
      (word) =>
        ` ${word
          .replace(/^(?:temporary|tmp)$/, "temp")
          .replace(/^documents?$/, "doc")
          .replace(/(?:ie|e)?s$|[ey]$/, "")}`,
    );
}

export function marksOf(keys: string[]): number[] {
  return [...new Set(keys.filter(Boolean).map(markOf))].slice(0, MAX_MARKS);
}

function markOf(key: string): number {
  return [...key].reduce((mark, letter) => (mark * 257 + letter.charCodeAt(0)) % MARK_VALUES, 0);
}

/** The ways to name a file or a folder above it, apart from the project and the folders that hold it. */
function spellingsOf(path: string, { top }: Place, counts = (_: string) => true): string[] {
  const parts = path.split("/");
  return parts.flatMap((part, end) => {
    const upTo = parts.slice(0, end + 1).join("/");
    if (`${top.replaceAll("\\", "/")}/`.startsWith(`${upTo}/`) || !counts(upTo)) return [];
    const names = part.includes(".") ? [part, `*${part.slice(part.lastIndexOf("."))}`] : [part];
    const starts = Array.from({ length: Math.min(end + 1, MAX_PATH_PARTS) }, (_, back) => parts.slice(end - back, end));
    return starts.flatMap((start) => names.map((name) => [...start, name].join("/").toLowerCase()));
  });
}

function keysOf(path: string, place: Place): string[] {
  const spellings = spellingsOf(path, place);
  const names = spellings.filter((name) => !name.includes("/"));
  const humps = path
    .slice(path.lastIndexOf("/"))
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase();
  return [...spellings, ...[...names, humps].flatMap(wordKeys)];
}

function hasAny(marks: number[] | undefined, keys: () => string[]): boolean {
  return marks !== undefined && marks.length > 0 && keys().some((key) => marks.includes(markOf(key)));
}

/** Whether the order names this path, or a folder above it for which `counts` holds. */
export function namesPath(
  scope: DeleteScope | undefined,
  path: string,
  place: Place,
  counts: (path: string) => boolean,
): boolean {
  return hasAny(scope?.named, () => spellingsOf(path, place, counts));
}

export function isSpared(scope: DeleteScope | undefined, path: string, place: Place): boolean {
  return hasAny(scope?.spared, () => keysOf(path, place));
}

/** `alone`: the call names this very file, and does not reach it through a folder or a glob. */
export function covers(scope: DeleteScope | undefined, path: string, place: Place, alone: boolean): boolean {
  if (!scope) return false;
  const reaches = scope.reach === "project" || (scope.reach === "files" && alone);
  return (
    (reaches && path.startsWith(`${place.top.replaceAll("\\", "/")}/`)) ||
    hasAny([...scope.named, ...scope.described], () => keysOf(path, place))
  );
}

/** What two orders cover together. A file that the first spared stays so, unless the second names it. */
export function widened(first: DeleteScope | undefined, second: DeleteScope | undefined): DeleteScope | undefined {
  if (!first || !second) return first ?? second;
  return {
    named: [...first.named, ...second.named],
    described: [...first.described, ...second.described],
    spared: [...first.spared.filter((mark) => !second.named.includes(mark)), ...second.spared],
    reach: first.reach === "project" ? first.reach : (second.reach ?? first.reach),
  };
}
