import picomatch from "picomatch/posix.js";
import type { GuardFacts } from "../guard.ts";
import { locate } from "../locate.ts";

const ONLY_STARS = /^[\w.*/-]+$/;

/** As in .gitignore: a pattern covers what is beneath it, and one that is not absolute matches at any depth. */
export function pathMatcher(patterns: string[], facts: GuardFacts): (path: string) => boolean {
  const matchers = patterns.map((pattern) =>
    globMatcher(
      /^(?:[/~]|[A-Za-z]:)/.test(pattern) ? locate(pattern, [], facts) : `**/${pattern.replace(/^\.\/|\/$/g, "")}`,
    ),
  );
  return (path) => matchers.some((matches) => matches(path));
}

/** Compiling a glob takes time that a hook notices, so it waits for a path that has the glob's plain parts. */
function globMatcher(glob: string): (path: string) => boolean {
  const needs = ONLY_STARS.test(glob) ? glob.split(/[*/]/) : [];
  let matches: picomatch.Matcher | undefined;
  return (path) => {
    if (!needs.every((part) => path.includes(part))) return false;
    matches ??= picomatch([glob, `${glob}/**`], { dot: true });
    return matches(path);
  };
}
