/** Every match of a pattern contains at least one text of each of these lists. */
export type Needs = string[][];

/** A regular expression's source, and what it needs. */
export interface Pattern {
  source: string;
  needs: Needs;
  flags?: "i";
  /** It holds `|`, `&` or `;` as text, so it is about several commands. */
  chained?: true;
  /**
   * Set for a guard, which also matches what a variable, a function or another program runs. These programs are the
   * exception, since the lesson recommends them: "use `uv run python`" for a guard on `^python`.
   */
  unlessRunBy?: string[];
}

export interface PathPattern extends Pattern {
  absolute: boolean;
}

/** A rule's triggers, ready to try. It is plain JSON, because the hooks keep it on disk. */
export interface Matcher {
  commands: Pattern[];
  paths: PathPattern[];
  tools: string[];
  errors: Pattern[];
  keywords: string[];
  /** The stems of the rule's own uncommon words. */
  uncommon: string[];
}

/** Asking this first spares a hook from compiling hundreds of expressions that cannot match. */
export function mayMatch({ needs }: Pattern, text: string): boolean {
  // Most lists hold one text, and a hook ends before V8 would make the inner callback cheap.
  return needs.every((texts) =>
    texts.length === 1 ? text.includes(texts[0] as string) : texts.some((needed) => text.includes(needed)),
  );
}
