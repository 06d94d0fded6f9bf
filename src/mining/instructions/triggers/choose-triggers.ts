import { countFamilies } from "../../../history/families/count-families.ts";
import type { History } from "../../../history/history.ts";
import type { Rule } from "../../../lessons/lesson.ts";
import { groupBy } from "../../../text/group-by.ts";
import { keeping } from "../../findings.ts";
import { type Proposal, proposerFor, type Step, type Tie } from "./propose.ts";
import { firstFirings } from "./replay.ts";

const MAX_OCCURRENCES_READ = 8;
const LEAD_UP = { calls: 10, chars: 400 };
const MAX_TRIALS = 6;
const MAX_OTHER_SESSIONS = 30;
/** The share of the occurrences that a trigger must fire ahead of: the less it has to do with the rule, the more. */
const LEAST_AHEAD: Record<Tie, number> = { refused: 1 / 2, named: 2 / 3, unnamed: 3 / 4 };
const TIES = Object.keys(LEAST_AHEAD);
/** For one that the rule does not name: the chance of doing as well by firing as often as it does in other sessions. */
const MAX_LUCK = 0.01;

export interface Subject {
  /** What the lesson says. */
  rule: string;
  /** The ids of the moments at which it was said. */
  evidence: string[];
}

export interface Timing extends Pick<Rule, "type" | "triggers"> {
  why: string;
}

interface Session {
  session: string;
  family: string;
  project: string;
  revision: string;
  time: number;
}

interface Occurrence extends Session {
  id: string;
  position: number;
}

interface Placed {
  rule: string;
  /** Oldest first. */
  occurrences: Occurrence[];
  unrelated: Session[];
}

const AT_SESSION_START: Timing = {
  type: "protocol",
  triggers: {},
  why: "it is not tied to a command, file or word, so the agent is told when each session starts",
};

/**
 * For each subject, a trigger that the backtest shows to fire in time, or else a protocol. A timing is kept under
 * `name` for as long as its subject and the sessions that it was tried on are unchanged.
 */
export async function chooseTriggers(history: History, subjects: Subject[], name?: string): Promise<Timing[]> {
  if (subjects.length === 0) return [];
  const ids = [...new Set(subjects.flatMap(({ evidence }) => evidence))];
  const found = await history.query<Occurrence>("instructions/occurrences", { ids });
  const byId = new Map(found.map((occurrence) => [occurrence.id, occurrence]));
  const latestFirst = await history.query<Session>("instructions/sessions");
  const placed = subjects.map(({ rule, evidence }): Placed => {
    const occurrences = evidence.flatMap((id) => byId.get(id) ?? []).sort((a, b) => a.time - b.time);
    return { rule, occurrences, unrelated: otherSessions(occurrences, latestFirst) };
  });
  const choose = (some: Placed[]) => backtested(history, some);
  return name ? keeping(history, name, placed, JSON.stringify, choose) : choose(placed);
}

async function backtested(history: History, subjects: Placed[]): Promise<Timing[]> {
  const placed = subjects.map((one) => ({ ...one, sample: one.occurrences.slice(-MAX_OCCURRENCES_READ) }));
  const occurrences = [...new Set(placed.flatMap(({ sample }) => sample))];
  const steps = await history.query<Step & { id: string }>("instructions/lead-up", { occurrences, ...LEAD_UP });
  const leadUps = groupBy(steps, ({ id }) => id);

  const trials = placed.flatMap(({ rule, occurrences, unrelated, sample }, subject) => {
    const own = [...new Set(occurrences.map(({ session }) => session))];
    return bestProposals(rule, sample, leadUps).map((proposal) => {
      const others = proposal.tie === "unnamed" ? unrelated.map(({ session }) => session) : [];
      return { subject, occurrences, proposal, others, sessions: [...own, ...others] };
    });
  });
  const firings = await firstFirings(history, trials);

  const timings = subjects.map(() => AT_SESSION_START);
  for (const [trial, { subject, occurrences, proposal, others }] of trials.entries()) {
    if (timings[subject] !== AT_SESSION_START) continue;
    const fired = firings[trial] ?? new Map<string, number>();
    const ahead = occurrences.filter(({ session, position }) => (fired.get(session) ?? position) < position);
    const families = countFamilies(ahead);
    if (families < 2 || ahead.length < LEAST_AHEAD[proposal.tie] * occurrences.length) continue;
    const elsewhere = (others.filter((session) => fired.has(session)).length + 1) / (others.length + 2);
    const luck = chanceOfAtLeast(families, countFamilies(occurrences), elsewhere);
    // A prompt offers many more words than a turn offers commands, so one of them is lucky far more often.
    const most = proposal.watches === "prompt" ? MAX_LUCK / 3 : MAX_LUCK;
    if (proposal.tie === "unnamed" && (luck > most || elsewhere > 1 / 3)) continue;
    const what = `${proposal.watches === "prompt" ? "keyword" : proposal.watches} ${proposal.label}`;
    const why = `the ${what} came up first in ${ahead.length} of the ${occurrences.length} cases, so the agent is told then`;
    timings[subject] = { type: "hint", triggers: proposal.triggers, why };
  }
  return timings;
}

/** The Chernoff bound on a binomial's tail, which is exact when every try succeeds. */
function chanceOfAtLeast(successes: number, tries: number, rate: number): number {
  const share = successes / tries;
  return share <= rate ? 1 : (rate / share) ** successes * ((1 - rate) / (1 - share)) ** (tries - successes);
}

/** Those that the turns of two families suggest: the most closely tied to the rule first, then the most suggested. */
function bestProposals(rule: string, sample: Occurrence[], leadUps: Map<string, Step[]>): Proposal[] {
  const propose = proposerFor(rule);
  const suggested = sample.flatMap(({ id, family }) => {
    const proposals = new Map((leadUps.get(id) ?? []).flatMap(propose).map((one) => [one.label, one]));
    return Array.from(proposals.values(), (proposal) => ({ proposal, family }));
  });
  return Array.from(groupBy(suggested, ({ proposal }) => proposal.label).values())
    .flatMap((alike) => {
      const proposal = alike[0]?.proposal;
      const isSupported = proposal?.tie !== "unnamed" || alike.length * 2 > sample.length;
      return proposal && isSupported && countFamilies(alike) > 1 ? { proposal, support: alike.length } : [];
    })
    .sort((a, b) => TIES.indexOf(a.proposal.tie) - TIES.indexOf(b.proposal.tie) || b.support - a.support)
    .slice(0, MAX_TRIALS)
    .map(({ proposal }) => proposal);
}

/** Sessions of the same projects that had ended by the last occurrence, and in which the matter never came up. */
function otherSessions(occurrences: Occurrence[], latestFirst: Session[]): Session[] {
  const projects = new Set(occurrences.map(({ project }) => project));
  const families = new Set(occurrences.map(({ family }) => family));
  const until = occurrences.at(-1)?.time ?? 0;
  const others: Session[] = [];
  for (const session of latestFirst) {
    if (session.time > until || !projects.has(session.project) || families.has(session.family)) continue;
    if (others.push(session) === MAX_OTHER_SESSIONS) break;
  }
  return others;
}
