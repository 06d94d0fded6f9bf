import { readFileSync } from "node:fs";
import fc from "fast-check";
import { redact } from "../../src/text/redact.ts";

const drawn = (letters: string, minLength: number, maxLength: number) =>
  fc.array(fc.constantFrom(...letters), { minLength, maxLength, size: "max" }).map((some) => some.join(""));
const BASE62 = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
const word = fc.constantFrom("Quince", "otter", "Harbour", "velvet", "Tr0mbone", "zebraFish");

/** What fills a form's gap: a password, a key, or a key in hexadecimal. */
const VALUES = {
  "{P}": fc.oneof(
    fc
      .tuple(word, fc.integer({ min: 10, max: 2030 }), fc.constantFrom("", "!", "#x", "_Z"))
      .map((parts) => parts.join("")),
    drawn(BASE62, 12, 24),
  ),
  "{K}": fc.oneof(drawn(BASE62, 24, 48), drawn(`${BASE62}-_`, 32, 64), drawn(`${BASE62}+/`, 40, 40)),
  "{H}": drawn("0123456789abcdef", 32, 40),
};

const PIECE_CHARS = 6;

/** Fills each form of a file in fixtures/secrets with seeded values. A secret leaks if six of its characters stay in a row. */
export function tryForms(set: string, each = 20, hide = redact): { tried: number; leaked: string[] } {
  const forms = readFileSync(new URL(`../../fixtures/secrets/${set}.txt`, import.meta.url), "utf8")
    .trim()
    .split(/\r?\n/);
  const leaked = forms.flatMap((form, seed) => {
    const gap = /\{[PKH]\}/.exec(form)?.[0] as keyof typeof VALUES;
    return fc.sample(fc.noBias(VALUES[gap]), { seed, numRuns: each }).flatMap((value) => {
      const kept = hide(form.replaceAll("⏎", "\n").replace(gap, () => value));
      const pieces = Array.from(value.slice(PIECE_CHARS - 1), (_, index) => value.slice(index, index + PIECE_CHARS));
      return pieces.some((piece) => kept.includes(piece)) ? [kept] : [];
    });
  });
  return { tried: forms.length * each, leaked };
}
