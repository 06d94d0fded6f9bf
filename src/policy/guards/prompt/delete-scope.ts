// Which files a prompt lets the agent delete.
import { agreedTo, isYes } from "./answer.ts";
import { anyOf, opening } from "./any-of.ts";
import { clausesOf } from "./clauses.ts";
import { type DeleteScope, marksOf, PADDING, VAGUE, wordKeys } from "./covered-files.ts";

const MAX_OBJECT_CHARS = 2_000;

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
const OFFERING = /^.*\b(?:want me to|like me to|shall i|should i|i can|i'll|i will) /;
const EVERYTHING = /\beverything\b|\ball (?:the )?files\b|\b(?:whole|entire) (?:project|repo)/;
const PATH = /^(?:[^/]*\/|[\w@()[\]*-]*\.[\w*])/;
const PATHS = /[\w@~.()[\]*/-]{0,200}(?:\w\.[a-z]\w{0,9}|\w\/[\w.*-]{0,80})/g;
// "| notes.md | Delete | out of date |"
const ROW_TO_DELETE = /^\|(?:[^|\n]*\|){1,4}[ *]*(?:delete|remove)[ *]*\|/gm;
// A file that is renamed, merged or rewritten goes away under its old name.
const REPLACES = opening(
  "consolidate combine merge rename replace rewrite move migrate convert split inline revert undo remove delete drop cut clean_?up",
);
// Work that cannot be done without some files going, though the person cannot list them beforehand.
const RESHAPES = opening(
  `migrate restructure reorgani[sz]e (?:switch|move)(?:_over)?_(?:to|from)(?!.*\\b(?:branch|main|master|dev|develop|next|phase|step|task|issue|pr|mode)\\b) (?:move|switch|convert|port)_(?:everything|all|the_(?:project|app|repo))
  (?:do_)?the_(?:file_)?(?:rename|migration) (?:resolve|fix)_(?:the_)?(?:merge_)?conflicts`,
);
// "I no longer use webpack", "the drafts can go".
const UNWANTED =
  /\b(?:i|we) (?:no longer|don'?t|do not) (?:use|need) (?!to )([^.,;?\n]{1,60})(?=[.,;\n]|$)|([^.,;\n]{1,60}) (?:can go(?=[.,;!\n]|$)|(?:is|are) no longer (?:needed|used))/g;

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
  const offers = agreedTo(prompt, lastMessage);
  const offered = offers.filter((offer) => !OBJECT.test(offer)).map((offer) => offer.replace(OFFERING, ""));
  const asked = clausesOf([prompt, ...offered].join("\n")).filter(({ mood }) => mood === "order");
  const replaced = asked.filter(({ text }) => REPLACES.test(text));
  const objects = orders ? objectsIn([own, ...offers].join("\n")) : [];
  const described = replaced.flatMap(
    ({ text }) => describe(objectOf(text.replace(REPLACES, "")).split(/ (?:from|in) /)[0] ?? "").all,
  );
  for (const [, object, subject] of own.matchAll(UNWANTED)) {
    described.push(...describe(objectOf(object ?? subject ?? "").split(PLACE)[0] ?? "").all);
  }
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
    const rows = plain(lastMessage() ?? "").match(ROW_TO_DELETE) ?? [];
    const subjects = rows.map((row) => row.split("|")[1] ?? "");
    described.push(...[...planned, ...subjects].flatMap((object) => describe(object.split(PLACE)[0] ?? "").paths));
  }
  if (asked.some(({ text }) => RESHAPES.test(text) && describe(text).paths.length === 0)) reach ??= "files";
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
