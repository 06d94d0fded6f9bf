import { baseName, normalFolder } from "../../projects/folder-name.ts";
import { SHELL_SPEAKS } from "../../shell/output.ts";
import { REDACTED } from "../../text/redact.ts";
import type { Facet } from "./cause.ts";
import { CAUSES } from "./causes.ts";
import { type Diagnosis, quotedIn } from "./diagnose.ts";
import { type Failure, GAP } from "./failure.ts";
import { hasWord, headOf } from "./programs.ts";

const VARYING =
  /"?[{[]".*[}\]]"?|"[^"]*"|“[^”]*”|‘[^’]*’|(?<!\w)'[^']*'|`[^`'\s]*'|`[^`]*`|`[^`']*'|(?<!\S)\S*[/\\\d]\S*/g;
const PATH_OR_NUMBER = /(?<![^\s'"`])[^\s'"`]*[/\\](?=[^\s/\\])|\b[\da-f]{7,}\b|\d+/g;
const FOLDERS = /(?<![^\s'"`])[^\s'"`]*[/\\](?=[^\s/\\])/g;
// Such a message is about the thing that it names, so the name is part of the error.
export const ABOUT_EXISTENCE =
  /\bnot found|\bno (?:such|[\w ]{1,30} (?:found|running|configured))|(?:not|n't|already) exists?\b|\b404\b|(?:can't|cannot|could not) find|\bbad (?:object|revision)|unknown revision|Is a directory/i;
// A message of fewer words could come from anything, so it groups within one program only.
const MIN_TELLING_WORDS = 4;

function masked(text: string, varying: RegExp): string {
  return text
    .replace(/^[|>] /, "")
    .replaceAll(REDACTED, GAP)
    .replace(varying, GAP)
    .replace(/…(?:[^\p{L}…]*…)+/gu, GAP);
}

/** A message without the names, paths and numbers that differ from one time to the next. */
export const withoutNames = (line: string) => masked(line, VARYING);

type Keys = Pick<Failure, "message" | "signature" | "kin" | "local">;

export function signatureOf(diagnosis: Diagnosis): Keys {
  const { cause, said, line, command, subject, findings } = diagnosis;
  const head = headOf(command).join(" ");
  if (cause) {
    const { sharing = [], kin, kinOf = cause, local = false } = CAUSES[cause];
    const name = cause === "missing path" ? baseName(normalFolder(subject)) : subject;
    const facets = { subject: name, program: command.program, head };
    const keyOf = (kind: string, shared: Facet[]) => [kind, ...shared.map((facet) => facets[facet])].join(": ");
    const namesSubject = sharing.includes("subject") || cause === "missing dependency";
    const named = cause === "missing path" ? masked(said, FOLDERS) : said;
    const shown = namesSubject || !subject ? named : said.replace(subject, GAP);
    // These wordings are too common to stand for the error. What any other matched has nothing else that varies.
    const isVague =
      cause === "wrong arguments" || cause === "inline script" || (cause === "wrong folder" && said === line);
    const message = isVague && !subject ? withoutNames(line) : shown;
    return { message, signature: keyOf(cause, sharing), kin: kin ? `any ${keyOf(kinOf, kin)}` : "", local };
  }
  if (!line) return { message: "", signature: "", kin: "", local: true };
  const isAboutAName = ABOUT_EXISTENCE.test(line);
  const message = isAboutAName ? masked(line, PATH_OR_NUMBER) : withoutNames(line);
  const isTelling =
    SHELL_SPEAKS.test(line) || (message.match(/[a-z]{2,}|[^\0-\u036f…]{2}/gi) ?? []).length >= MIN_TELLING_WORDS;
  const quoted = quotedIn(line);
  // A message that quotes an argument is about how that one command is called.
  const speaker = quoted && !isAboutAName && hasWord(command, quoted) ? head : isTelling ? "" : command.program;
  const kin = isAboutAName ? "" : `${isTelling ? "" : command.program}: ${message}`;
  return { message, signature: `${speaker}: ${message}`, kin, local: findings || isAboutAName };
}
