import { basename } from "node:path";
import { homeAsTilde } from "../text/home-as-tilde.ts";
import { maskPrivate } from "../text/mask-private.ts";
import { mapCheck } from "./check.ts";
import type { Lesson, Rule, Triggers } from "./lesson.ts";

// A regular expression may escape the slashes of a path.
const HOME_OR_ROUTE = /(?<![\w.~*/)-])\\?\/(?:home|Users)\\?\/([\p{L}\p{N}_-]+)((?:\\?\/[^\s"'`,;)]*)?)/gu;
const IN_A_HOME =
  /^\\?\/(?:\\?\.\w|(?:bin|src|code|dev|work|workspace|git|go|repos|projects|Documents|Desktop|Downloads|Library)\b)/i;
const FILE_NAME = /\.(?!html?\b|php\b|aspx?\b|jsp\b)[a-z]\w*\.?$/;
const BEFORE_FOLDER = /(?:\b(?:cd|ls|cat|rm|cp|mv|source|folder|directory|file)(?: -\S+)* |[A-Z_]{3,}=)["'`]?$/;
const ABOUT_THE_WEB =
  /\b(?:rout(?:e[sdr]?|ing)|pages?|urls?|endpoints?|redirect\w*|navigat\w*|links?|href|browser|visit\w*|screens?|log(?:ging|s)? ?in|sign(?:ing|s)?[ -]?in|404|GET|POST|PUT|PATCH|DELETE)\b/i;

/** The rule without the person's home folder, and a mined one also without cloud ids, addresses and the like. */
export function withoutPrivateDetails(rule: Rule, { mined = false, userHome = "" }): Rule {
  const context = `${rule.summary} ${rule.problem} ${rule.solution}`;
  const clean = (text: string, mask: typeof homeAsTilde) =>
    outsideRoutes(text, { context, mined, userHome }, (part) => mask(part, userHome));
  const wording = (text: string) => clean(text, mined ? maskPrivate : homeAsTilde);
  const inTriggers = (triggers: Triggers): Triggers =>
    Object.fromEntries(
      Object.entries(triggers).map(([kind, list]) => [
        kind,
        list.map((trigger: string) => clean(trigger, homeAsTilde)),
      ]),
    );
  return {
    ...rule,
    summary: wording(rule.summary),
    problem: wording(rule.problem),
    solution: wording(rule.solution),
    triggers: inTriggers(rule.triggers),
    ...(rule.opportunity && { opportunity: inTriggers(rule.opportunity) }),
    ...(rule.check && { check: mapCheck(rule.check, (list) => list.map((one) => clean(one, homeAsTilde))) }),
  };
}

/** Some of a lesson's text, masked for other people to read. */
export function maskedWording({ summary, problem, solution, origin }: Lesson, text: string): string {
  const source = { context: `${summary} ${problem} ${solution}`, mined: origin === "mined", userHome: "" };
  return outsideRoutes(text, source, (part) => maskPrivate(part));
}

interface Source {
  /** All that the lesson says. */
  context: string;
  mined: boolean;
  userHome: string;
}

/**
 * `/home/feed` can be a web route or a user's folder. Where nothing tells, a person's text stays as they typed it,
 * and text from a transcript, which nobody has read yet, is taken for a folder.
 */
function outsideRoutes(text: string, { context, mined, userHome }: Source, change: (part: string) => string): string {
  let changed = "";
  let from = 0;
  for (const { 0: path, 1: name, 2: rest = "", index } of text.matchAll(HOME_OR_ROUTE)) {
    const isFolder =
      name === basename(userHome) ||
      IN_A_HOME.test(rest) ||
      FILE_NAME.test(rest) ||
      BEFORE_FOLDER.test(text.slice(0, index)) ||
      ((mined || path.includes("Users")) && !ABOUT_THE_WEB.test(context));
    if (isFolder) continue;
    changed += change(text.slice(from, index)) + path;
    from = index + path.length;
  }
  return changed + change(text.slice(from));
}
