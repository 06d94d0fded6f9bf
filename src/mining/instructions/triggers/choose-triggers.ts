import { countFamilies } from "../../../history/families/count-families.ts";
import type { History } from "../../../history/history.ts";
import type { Rule } from "../../../lessons/lesson.ts";
import { groupBy } from "../../../text/group-by.ts";
import type { Occurrence } from "../said.ts";
import { type Proposal, proposalsFrom, type Step } from "./propose.ts";
import { firstFirings } from "./replay.ts";

const MAX_OCCURRENCES_READ = 8;
const LEAD_UP = { calls: 10, chars: 400 };
const MAX_TRIALS = 3;
const MAX_OTHER_SESSIONS = 30;

/** What a trigger must show: the less it has to do with the rule's words, the more. */
const DEMANDS = {
  named: { families: 2, inLeadUp: 0.25, ahead: 0.5, otherSessions: 0 },
  milestone: { families: 2, inLeadUp: 0.6, ahead: 0.66, otherSessions: 0 },
  chance: { families: 3, inLeadUp: 0.66, ahead: 0.8, otherSessions: 5 },
};
const TIES = Object.keys(DEMANDS);
const MAX_SHARE_OF_OTHERS = 0.2;

export interface Subject {
  terms: Set<string>;
  /** Oldest first. */
  occurrences: Occurrence[];
}

export interface Timing extends Pick<Rule, "type" | "triggers"> {
  why: string;
}

export const AT_SESSION_START: Timing = {
  type: "protocol",
  triggers: {},
  why: "no trigger came reliably before it, so it is said at session start",
};

/**
 * Proposes triggers from what came before each subject's occurrences, and backtests them. `everywhere` holds a moment
 * of every session, oldest first. A subject that gets no timing has no trigger that fires in time.
 */
export async function chooseTriggers(
  history: History,
  subjects: Subject[],
  everywhere: Occurrence[],
): Promise<Map<Subject, Timing>> {
  if (subjects.length === 0) return new Map();
  const occurrences = [...new Set(subjects.flatMap(sampleOf))].map(({ id, session, position }) => ({
    id,
    session,
    position,
  }));
  const leadUps = groupBy(
    await history.query<Step & { id: string }>("instructions/lead-up", { occurrences, ...LEAD_UP }),
    ({ id }) => id,
  );
  const latestSessions = [...new Map(everywhere.map((one) => [one.session, one])).values()].reverse();

  const trials = subjects.flatMap((subject) => {
    const proposals = bestProposals(subject, leadUps);
    const unrelated = proposals.some(({ tie }) => tie === "chance") ? otherSessions(subject, latestSessions) : [];
    return proposals.map((proposal) => {
      const others = proposal.tie === "chance" ? unrelated : [];
      return {
        subject,
        proposal,
        others,
        sessions: [...new Set(subject.occurrences.map(({ session }) => session)), ...others],
      };
    });
  });
  const firings = await firstFirings(history, trials);

  const timings = new Map<Subject, Timing>();
  trials.forEach(({ subject, proposal, others }, trial) => {
    const fired = firings[trial] ?? new Map<string, number>();
    const demands = DEMANDS[proposal.tie];
    const { length } = subject.occurrences;
    const ahead = subject.occurrences.filter(({ session, position }) => (fired.get(session) ?? position) < position);
    if (timings.has(subject) || ahead.length < demands.ahead * length || countFamilies(ahead) < demands.families)
      return;
    if (others.length < demands.otherSessions) return;
    if (others.filter((session) => fired.has(session)).length > MAX_SHARE_OF_OTHERS * others.length) return;
    const why = `the ${proposal.watches === "prompt" ? "keyword" : proposal.watches} ${proposal.label} came before ${ahead.length} of the ${length} occurrences`;
    timings.set(subject, { type: "hint", triggers: proposal.triggers, why });
  });
  return timings;
}

const sampleOf = ({ occurrences }: Subject) => occurrences.slice(-MAX_OCCURRENCES_READ);

function bestProposals(subject: Subject, leadUps: Map<string, Step[]>): Proposal[] {
  const sample = sampleOf(subject);
  const suggested = sample.flatMap((occurrence) => {
    const proposals = (leadUps.get(occurrence.id) ?? []).flatMap((step) => proposalsFrom(step, subject.terms));
    return Array.from(new Map(proposals.map((one) => [one.label, one])).values(), (proposal) => ({
      proposal,
      occurrence,
    }));
  });
  return Array.from(groupBy(suggested, ({ proposal }) => proposal.label).values())
    .flatMap((alike) => {
      const proposal = alike[0]?.proposal;
      if (!proposal || alike.length < DEMANDS[proposal.tie].inLeadUp * sample.length) return [];
      return countFamilies(alike.map(({ occurrence }) => occurrence)) < 2 ? [] : { proposal, support: alike.length };
    })
    .sort((a, b) => TIES.indexOf(a.proposal.tie) - TIES.indexOf(b.proposal.tie) || b.support - a.support)
    .slice(0, MAX_TRIALS)
    .map(({ proposal }) => proposal);
}

/** Sessions of the same projects in which the matter never came up. */
function otherSessions({ occurrences }: Subject, latestSessions: Occurrence[]): string[] {
  const projects = new Set(occurrences.map(({ project }) => project));
  const families = new Set(occurrences.map(({ family }) => family));
  const others: string[] = [];
  for (const { session, project, family } of latestSessions) {
    if (projects.has(project) && !families.has(family) && others.push(session) === MAX_OTHER_SESSIONS) break;
  }
  return others;
}
