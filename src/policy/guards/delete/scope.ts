import type { DeleteScope } from "../guard.ts";
import { agreedTo } from "../prompt/answer.ts";
import { anyOf } from "../prompt/any-of.ts";
import { ordersIn } from "../prompt/orders.ts";

const MAX_NAMES = 200;
const MARK_VALUES = 65_521;

const PART = String.raw`[\w@~.()[\]-]`;
const NAME = String.raw`(?:(?:${PART}{0,80}/){1,20}(?:${PART}{0,80}\w)?|${PART}{0,80}\.[a-z]\w{0,9})(?![\w*{/-]|\.[\w*{])`;
const NAMES = `(?:(?:the|this|that|both|only|just|old|unused|files?|folder|directory) ){0,3}(${NAME}(?:(?:,? and|,? or|,)? ${NAME}){0,50})`;
const DELETE = anyOf("delete remove rm trash erase drop get_rid_of");
const SPARES = anyOf("except(?:_for)? but_not other_than apart_from keep leave");
const NEXT_STEP = anyOf("then commit push run update fix add keep leave don't do_not please but it it's we i");
// "Delete a.ts and its tests" and "drop a.ts references" reach beyond the names.
const NOTHING_MORE = String.raw`(?: files?| folder| directory)?(?=[.!?;]?(?:$|\n)|[.!?;] |,? (?:and )?${NEXT_STEP}\b| ${anyOf("now too as because since when once after for_me")}\b)`;
const ORDERED = new RegExp(String.raw`\b${DELETE} ${NAMES}${NOTHING_MORE}`, "g");
const SPARED = new RegExp(String.raw`\b(?:${SPARES}|(?:don'?t|not|never) (?:${DELETE}|touch)) ${NAMES}`, "g");

/** For a prompt that orders a deletion: the files that it confines the order to, and those that it spares. */
export function deleteScope(prompt: string, lastMessage: () => string | undefined): DeleteScope | undefined {
  const plain = (text: string) =>
    text
      .toLowerCase()
      .replace(/[`"“”]/g, "")
      .replaceAll("’", "'");
  const withoutNamed = (text = "") => plain(text).replace(ORDERED, "see it");
  const said = [plain(prompt), ...agreedTo(prompt, lastMessage)].join("\n");
  const [named, spared] = [marksIn(said, ORDERED), marksIn(said, SPARED).slice(0, MAX_NAMES)];
  const general = ordersIn(withoutNamed(prompt), () => withoutNamed(lastMessage())).includes("delete");
  if (!general && named.length > 0 && named.length <= MAX_NAMES) return { only: named, spared };
  return spared.length > 0 ? { spared } : undefined;
}

/** Whether the order covers a file: by its own name, or by that of a folder above it. */
export function covers({ only, spared }: DeleteScope, path: string): boolean {
  const marks = path.toLowerCase().split("/").map(markOf);
  const among = (names: number[]) => marks.some((mark) => names.includes(mark));
  return !among(spared) && (!only || among(only));
}

/** What two orders cover together. A file that the first spared stays so, unless the second names it. */
export function widened(first: DeleteScope | undefined, second: DeleteScope | undefined): DeleteScope | undefined {
  const stillSpared = first?.spared.filter((mark) => !second?.only?.includes(mark)) ?? [];
  const only = first?.only && second?.only && [...first.only, ...second.only];
  const spared = [...new Set([...stillSpared, ...(second?.spared ?? [])])];
  return only || spared.length > 0 ? { only, spared } : undefined;
}

function marksIn(text: string, pattern: RegExp): number[] {
  const paths = [...text.matchAll(pattern)].flatMap(([, names = ""]) => names.split(/,? (?:and |or )?/));
  return [
    ...new Set(
      paths.map((path) =>
        markOf(
          path
            .replace(/^@|\/$/g, "")
            .split("/")
            .at(-1) ?? "",
        ),
      ),
    ),
  ];
}

/** No word of a prompt is stored, and so many names share a mark that it gives none away. */
function markOf(name: string): number {
  return [...name].reduce((mark, letter) => (mark * 257 + letter.charCodeAt(0)) % MARK_VALUES, 0);
}
