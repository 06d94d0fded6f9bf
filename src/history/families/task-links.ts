import { millisecondsInDay } from "date-fns/constants";
import { groupBy } from "../../text/group-by.ts";
import type { Link, LinkReason, Session } from "./session.ts";

/** The longest pause between two sessions on one task. */
const MAX_GAP_MS = 2 * millisecondsInDay;
/** A branch used for longer than this, or by more sessions, is a place of work and not a task. */
const MAX_BRANCH_MS = 7 * millisecondsInDay;
const MAX_BRANCH_SESSIONS = 8;

const SHARED_BRANCH =
  /^(?:main|master|trunk|HEAD|dev|devel|develop|development|next|staging|stable|production|prod|canary|beta|wip|gh-pages|gitbutler\/.*|releases?(?:[/-].*)?|v?\d+(?:\.[\dx]+)*)$/i;
const FORGE_LINK = /\/([\w.-]{1,100}\/[\w.-]{1,100})\/(?:-\/)?(pull|merge_requests|issues)\/(\d+)/g;
const PULL_REQUEST = /\b(?:PR|pull request) ?#?(\d+)\b/gi;
const ISSUE = /\b(?:issue|ticket|bug|fix(?:es)?|closes|resolves) #(\d{2,})\b/gi;
const TICKET = /\b[A-Z]{2,10}-\d{2,6}\b(?![.-]\d)/g;
const NOT_A_TICKET =
  /^(?:UTF|SHA|ISO|RFC|AES|RSA|GPT|CVE|CWE|HTTP|TLS|PEP|ECMA|ES|IEEE|CRC|WCAG|COVID|UTC|GMT|ADR|TS|UCS|ERC|EIP)-/;

interface Task {
  reason: LinkReason;
  detail: string;
}

/** Sessions that look like one task continued. `sessions` are in the order of their start. */
export function taskLinks(sessions: Session[]): Link[] {
  const claims = sessions
    .filter(({ mode }) => mode === "interactive")
    .flatMap((session) => tasksOf(session).map((task) => ({ session, ...task })));
  const byTask = groupBy(claims, ({ session, reason, detail }) => `${session.project} ${reason} ${detail}`);
  return [...byTask.values()].flatMap((sharers) => {
    const spanMs = (sharers.at(-1)?.session.startedMs ?? 0) - (sharers[0]?.session.startedMs ?? 0);
    if (sharers[0]?.reason === "branch" && (spanMs > MAX_BRANCH_MS || sharers.length > MAX_BRANCH_SESSIONS)) return [];
    return sharers.flatMap(({ session, reason, detail }, index) => {
      const earlier = sharers[index - 1]?.session;
      const isClose = earlier && session.startedMs - earlier.endedMs <= MAX_GAP_MS;
      return isClose ? { session: session.id, other: earlier.id, reason, detail } : [];
    });
  });
}

function tasksOf({ pullRequests, opening, branch, plans }: Session): Task[] {
  const links = [...`${pullRequests.join(" ")} ${opening}`.matchAll(FORGE_LINK)];
  const numbers = (isIssue: boolean) =>
    links.filter(([, , kind]) => (kind === "issues") === isIssue).map((link) => `#${link[3]}`);
  const named = (pattern: RegExp) => Array.from(opening.matchAll(pattern), ([, number]) => `#${number}`);
  const tickets = (`${opening} ${branch}`.match(TICKET) ?? []).filter((ticket) => !NOT_A_TICKET.test(ticket));
  return [
    ...[...new Set(plans)].map((detail) => ({ reason: "plan" as const, detail })),
    ...only("pull request", [...numbers(false), ...named(PULL_REQUEST)]),
    ...only("ticket", [...numbers(true), ...named(ISSUE), ...tickets]),
    ...only("branch", branch && !SHARED_BRANCH.test(branch) ? [branch] : []),
  ];
}

/** A session that names several pull requests or tickets would chain unrelated tasks together. */
function only(reason: LinkReason, details: string[]): Task[] {
  const [detail, ...others] = new Set(details);
  return detail && others.length === 0 ? [{ reason, detail }] : [];
}
