import { existsSync } from "node:fs";
import { escapeRegExp } from "es-toolkit";
import fastGlob from "fast-glob";
import writeFileAtomic from "write-file-atomic";
import { PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { withJournalLock } from "../lessons/journal-lock.ts";
import { parseObject } from "../text/parse-object.ts";
import { distinctSecrets, REDACTED, redact } from "../text/redact.ts";
import { redactJson } from "../text/redact-json.ts";

/** The keys of a trigger's and a check's regular expressions. */
const HOLDS_PATTERNS = /Patterns$|^(?:ran|before)$/;

/**
 * Redacts the journal, the deep scan's files, the state and the logs. `known` are the secrets found in the history:
 * a lesson may have been drafted from one, without the words that show it to be a secret.
 */
export function redactFiles(store: Store, known: Set<string>): void {
  function change(text: string, key: string): string {
    // A trigger such as `password=\w{8,}` is no secret. And unescaped, the mark would match nearly any command.
    if (HOLDS_PATTERNS.test(key)) return without(text, [...known, ...distinctSecrets(text)], escapeRegExp(REDACTED));
    return redact(without(text, known, REDACTED));
  }
  function rewrite(path: string): void {
    const text = readText(path);
    if (text === undefined) return;
    const documents = parseObject(text) ? [text] : text.split("\n");
    const redacted = documents.map((document) => redactJson(document, change)).join("\n");
    if (redacted !== text) writeFileAtomic.sync(path, redacted, { mode: PRIVATE_FILE });
  }
  if (existsSync(store.journal)) withJournalLock(store, () => rewrite(store.journal));
  const others = ["journal.jsonl?*", "{deep,state}/**/*.{json,jsonl,log,txt,md}"];
  for (const path of fastGlob.sync(others, { cwd: store.folder, absolute: true })) rewrite(path);
}

function without(text: string, secrets: Iterable<string>, mark: string): string {
  let kept = text;
  for (const secret of secrets) {
    for (const form of [secret, escapeRegExp(secret), secret.toLowerCase()]) kept = kept.replaceAll(form, mark);
  }
  return kept;
}
