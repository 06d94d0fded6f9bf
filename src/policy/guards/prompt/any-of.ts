/** Alternatives as one pattern. A space separates them, and `_` stands for a space within one. */
export function anyOf(...lists: string[]): string {
  return `(?:${lists.join(" ").trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
}

// `\b` knows only ASCII, and Unicode classes take milliseconds to compile, which a hook cannot spare.
const LETTER = "a-z0-9à-öø-ɏа-яё";
export const START = `(?<![${LETTER}_'/.-])`;
export const END = `(?![${LETTER}_']|[-./][${LETTER}])`;

/** Matches lower-case text that begins with one of these whole words. */
export function opening(...lists: string[]): RegExp {
  return new RegExp(`^${anyOf(...lists)}${END}`);
}

/** Matches lower-case text that has one of these whole words. */
export function holding(...lists: string[]): RegExp {
  return new RegExp(`${START}${anyOf(...lists)}${END}`);
}
