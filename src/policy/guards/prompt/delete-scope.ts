// Which files a prompt lets the agent delete. Only 16-bit checksums of names and words are stored.
import { agreedTo, isYes } from "./answer.ts";
import { anyOf, opening } from "./any-of.ts";
import { clausesOf } from "./clauses.ts";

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
const MAX_OBJECT_CHARS = 2_000;
const MAX_PATH_PARTS = 12;

const DELETE = anyOf(
  `delete remove rm trash erase wipe purge nuke discard drop kill get_rid_of throw_away borrar? eliminar? apagar? apague remova supprimer? lösche entferne удали`,
);
const OBJECT = new RegExp(String.raw`(?:^|[^a-z'])${DELETE}:? (?:-\w+ )*(.*)`);
const OTHER_VERB = anyOf(
  "commit push run update fix add create make write edit rename move copy check keep leave use restart rebuild build test open regenerate recreate put see delete remove",
);
const OBJECT_END = new RegExp(
  `[.!?;](?: |$)| [—–-] |,? (?:and |then |also |please )+${OTHER_VERB} |, ${OTHER_VERB} |,? ${anyOf("then but except because since so as when once after before if unless other_than apart_from not don't it's we i")} `,
);
const PLACE = / (?:from|in|inside|under|of|on|to|for|that|which|with|at) /;
const SPARES = new RegExp(
  String.raw`\b(?:${anyOf("except(?:_for)? but_not other_than apart_from keep leave")}|(?:don'?t|not|never) (?:${DELETE}|touch)) (?=(.{1,200}))`,
  "g",
);
const PADDING = new RegExp(
  `^${anyOf("the this that these those both only just my our all also too now please entire whole files? folders? director(?:y|ies) dir it them yes completely again")}$`,
);
// These say nothing about a file's name.
const VAGUE = new RegExp(
  `^${anyOf(
    `a an and or of in on to for from with that which is are was were be you we i me your its no not any some ones? other others rest same too up out
    old(?:er)? unused obsolete stale dead extra remaining leftovers? duplicates? duplicated unneeded unnecessary redundant outdated empty untracked related
    stuff things everything anything junk need(?:ed)? longer anymore used created made added just code src lib app shall should want can like would`,
  )}$`,
);
const EVERYTHING = /\beverything\b|\ball (?:the )?files\b|\b(?:whole|entire) (?:project|repo)/;
const PATH = /^(?:[^/]*\/|[\w@()[\]*-]*\.[\w*])/;
const PATHS = /[\w@~.()[\]*/-]{0,200}(?:\w\.[a-z]\w{0,9}|\w\/[\w.*-]{0,80})/g;
// A file that is renamed, merged or rewritten goes away under its old name.
const REPLACES = opening(
  "consolidate combine merge rename replace rewrite move migrate convert split inline revert undo remove delete drop clean_?up",
);

/** `orders` says whether the prompt has an order to delete. Without one, only files that it says to replace are covered. */
export function deleteScope(
  prompt: string,
  lastMessage: () => string | undefined,
  orders: boolean,
): DeleteScope | undefined {
  const own = plain(prompt);
  const spared = Array.from(own.matchAll(SPARES), ([, rest = ""]) => objectOf(rest)).flatMap((object) => {
    const { paths, words } = describe(object.split(PLACE)[0] ?? "");
    return paths.length > 0 ? paths : words;
  });
  const replaced = clausesOf(prompt).filter(({ mood, text }) => mood === "order" && REPLACES.test(text));
  const offers = agreedTo(prompt, lastMessage);
  const objects = orders ? objectsIn([own, ...offers].join("\n")) : [];
  const described = replaced.flatMap(
    ({ text }) => describe(objectOf(text.replace(REPLACES, "")).split(/ (?:from|in) /)[0] ?? "").all,
  );
  const named: string[] = [];
  let reach: DeleteScope["reach"];
  for (const object of objects) {
    const [direct = ""] = object.split(PLACE);
    const items = direct
      .split(/,? (?:and|or|&) |, ?/)
      .map((item) => tokensOf(item).filter((token) => !PADDING.test(token)));
    named.push(...items.flatMap((tokens) => namesIn(tokens)));
    const { all } = describe(object);
    // In "the drafts in docs/", the folder only says where they are.
    const meant = describe(direct);
    described.push(...(meant.all.length > 0 ? meant.words : all));
    if (all.length === 0) reach = EVERYTHING.test(direct) ? "project" : (reach ?? "files");
  }
  if (orders && objects.length === 0) {
    // The verb is one of another language, or as loose as "clean up".
    const mentioned = [own, ...offers].join(" ").match(PATHS) ?? [];
    if (/[删刪]|削除|삭제/.test(own)) named.push(...(own.match(/(?<![\w.])\.\w[\w.]*/g) ?? []));
    described.push(...mentioned.map(pathKey));
    if (described.length === 0) reach = "files";
  }
  // "Delete them" means what the agent has just listed.
  if (reach === "files") described.push(...(plain(lastMessage() ?? "").match(PATHS) ?? []).map(pathKey));
  // A yes to a plan covers the files that the plan says will go.
  if (isYes(prompt)) {
    const planned = objectsIn(plain(lastMessage() ?? "").replace(/\b(?:rename|replace)\b/g, "delete"));
    described.push(...planned.flatMap((object) => describe(object.split(PLACE)[0] ?? "").paths));
  }
  if (!reach && named.length + described.length === 0) return undefined;
  return { named: marksOf(named), described: marksOf(described), spared: marksOf(spared), reach };
}

function plain(text: string): string {
  return text
    .slice(-10 * MAX_OBJECT_CHARS)
    .toLowerCase()
    .replace(/[`"“”]/g, "")
    .replaceAll("’", "'")
    .replaceAll("\\", "/");
}

/** What follows each verb for deleting that is not negated, with the list under it. */
function objectsIn(text: string): string[] {
  const joined = text.replace(
    /:\n+((?:\s*(?:[-*•]|\d+[.)]) .*\n?)+)/g,
    (_, list: string) =>
      ` ${list
        .replace(/^\s*(?:[-*•]|\d+[.)]) /gm, "")
        .trim()
        .replaceAll("\n", ", ")}\n`,
  );
  return joined.split(/\n|(?<=[.!?;]) /).flatMap((sentence) => {
    const objects: string[] = [];
    for (let rest = sentence.slice(0, MAX_OBJECT_CHARS), found = OBJECT.exec(rest); found; found = OBJECT.exec(rest)) {
      const before = rest.slice(0, found.index + 1);
      rest = found[1] ?? "";
      const isOrder = !/(?:n'?t|not|never|without|why|did|i'll|i will)\b[^,]{0,20}$/.test(before);
      if (isOrder) objects.push(objectOf(rest));
    }
    return objects;
  });
}

function objectOf(rest: string): string {
  return rest.split(OBJECT_END)[0] ?? "";
}

function tokensOf(text: string): string[] {
  return text
    .split(/[\s,:]+/)
    .map((token) => token.replace(/^['(@]+|['.)!?]+$/g, ""))
    .filter(Boolean);
}

/** "Makefile", "old .env" and "a.ts b.ts" name files. In ".env backups", the path is only part of a description. */
function namesIn(tokens: string[]): string[] {
  if (tokens.length === 1 && !VAGUE.test(tokens[0] ?? "")) return tokens.map(pathKey);
  return tokens.slice(tokens.findLastIndex((token) => !PATH.test(token)) + 1).map(pathKey);
}

function describe(text: string): { paths: string[]; words: string[]; all: string[] } {
  const tokens = tokensOf(text);
  const paths = tokens.filter((token) => PATH.test(token)).map(pathKey);
  const words = tokens.filter((token) => !PATH.test(token)).flatMap(wordKeys);
  return { paths, words, all: [...paths, ...words] };
}

function pathKey(path: string): string {
  return path.replace(/^@|(?:\/\*{0,2})+$/g, "").replace(/^(?:(?:~|\$home|\.{1,2})?\/)+/, "");
}

/** The space keeps a word's checksum apart from that of a path. */
function wordKeys(text: string): string[] {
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

function marksOf(keys: string[]): number[] {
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
