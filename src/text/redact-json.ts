import { parseObject } from "./parse-object.ts";

/** `key` is the name of the field that holds the text, or the list that it is in. */
type Change = (text: string, key: string) => string;

/**
 * Changes each string in a JSON document, so that it stays JSON; any other text is changed as it is. A document with
 * nothing to change keeps its bytes.
 */
export function redactJson(text: string, change: Change, key = ""): string {
  const document = /^\s*[[{]/.test(text) ? parseObject(text) : undefined;
  if (!document) return change(text, key);
  let isChanged = false;
  function changed(value: unknown, name: string): unknown {
    if (Array.isArray(value)) return value.map((item) => changed(item, name));
    if (value && typeof value === "object") {
      return Object.fromEntries(Object.entries(value).map(([field, inner]) => [field, changed(inner, field)]));
    }
    if (typeof value !== "string") return value;
    const after = redactJson(value, change, name);
    isChanged ||= after !== value;
    return after;
  }
  const after = changed(document, key);
  return isChanged ? JSON.stringify(after) + (/\s*$/.exec(text.slice(-2))?.[0] ?? "") : text;
}
