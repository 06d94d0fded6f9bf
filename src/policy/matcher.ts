/** A regular expression, and a text that all its matches contain. */
export interface Pattern {
  source: string;
  needs: string;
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
