import { isPlainObject, mapValues, memoize } from "es-toolkit";
import type { Audit } from "../../audit/audit.ts";
import { maskPrivate } from "../../text/mask-private.ts";

/** Ids and selectors are matched against the history, and are masked only where they are printed as a command. */
const LOOKED_UP = new Set(["id", "open"]);

/** The audit with private details masked in all of its text, so that no new section can be left out. */
export function shareable(audit: Audit, userHome?: string): Audit {
  const mask = memoize((text: string) => maskPrivate(text, userHome));
  function masked(value: unknown): unknown {
    if (typeof value === "string") return mask(value);
    if (Array.isArray(value)) return value.map(masked);
    return isPlainObject(value)
      ? mapValues(value, (inner, key) => (LOOKED_UP.has(String(key)) ? inner : masked(inner)))
      : value;
  }
  return masked(audit) as Audit;
}
