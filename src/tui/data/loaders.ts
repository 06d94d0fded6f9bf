import { type Listed, listedMoment } from "../../audit/list-figure.ts";
import { readAudit } from "../../audit/read-audit.ts";
import { backtest } from "../../backtest/backtest.ts";
import { checkProposer, type Instruction } from "../../backtest/checks/propose-check.ts";
import { knownMoments } from "../../effect/known-moments.ts";
import { lessonFrom, promptsSaying } from "../../effect/lesson-from.ts";
import { measureEffects } from "../../effect/measure.ts";
import type { Filter } from "../../history/filter.ts";
import type { History } from "../../history/history.ts";
import { conversationAround, findMoments, type Prompt } from "../../history/moments.ts";
import type { Host, Store } from "../../home/home.ts";
import { marksOn } from "../../lessons/evidence-marks.ts";
import { intake } from "../../lessons/intake.ts";
import { readDecisions } from "../../lessons/journal.ts";
import type { Rule } from "../../lessons/lesson.ts";
import { rivalsOf, surroundings } from "../../lessons/operations.ts";
import { triggerFaults } from "../../lessons/trigger-faults.ts";
import { readQueue } from "../../queue/queue.ts";
import { readSeen } from "../../queue/seen.ts";
import { auditRules } from "../../rules/audit-rules.ts";
import { withChecks } from "../../rules/offer-checks.ts";
import { readHistory } from "../../scan/derive/current.ts";
import { lacksHooks } from "../../setup/hooks/agent-status.ts";
import { thisProgram } from "../../setup/hooks/this-program.ts";
import { reachFinder } from "../../setup/lesson-reach.ts";
import { shownError } from "../../shell/output.ts";
import { idleLessons, readWithTeams } from "../../team/with-team.ts";
import { UserError } from "../../text/user-error.ts";
import { laidOut } from "./laid-out.ts";
import { describeJob, type Job, runJob } from "./model-jobs.ts";
import { listMoments, type MomentSource, searchMoments, topicOf } from "./moment-list.ts";
import { passageAbout } from "./passage.ts";
import type { Source } from "./source.ts";
import type { Stamps } from "./stamps.ts";
import { waitingQueue } from "./waiting.ts";

const NEIGHBOURS = 20;

interface Reading {
  store: Store;
  host: Host;
  /** Opens the history for this work alone, so that an idle screen keeps no scan out. */
  read<Result>(work: (history: History) => Promise<Result>): Promise<Result>;
}

type Nothing = Record<string, never>;
type Judged = Pick<Prompt, "verdict" | "repeat" | "cues" | "judge" | "topic">;

// Searching and scrolling ask for one long list again and again.
let latestList: { key: string; moments: Listed[]; topic: string } | undefined;

const LOADERS = {
  queue: async ({ read, store }: Reading, _: Nothing) =>
    waitingQueue(await read((history) => readQueue(history, store)), readSeen(store)),

  audit: ({ read, store, host }: Reading, { filter, isDemo }: { filter: Filter; isDemo: boolean }) =>
    read(async (history) => {
      const options = { filter, lacksHooks: !isDemo && lacksHooks({ host, store, program: thisProgram() }) };
      return laidOut(await readAudit(history, store, host, options));
    }),

  effects: ({ read, store, host }: Reading, filter: Filter) =>
    read((history) => measureEffects(history, store, host, filter)),

  rules: ({ read, store, host }: Reading, options: { here: boolean }) =>
    read(async (history) => {
      const audit = await auditRules(history, store, host, options);
      return { ...audit, rules: await withChecks(history, audit.rules) };
    }),

  /** By lesson id. */
  async reach({ store, host }: Reading, _: Nothing) {
    const decisions = readWithTeams(store, host);
    const reachOf = reachFinder({ host, store, program: thisProgram() }, decisions);
    return Object.fromEntries(decisions.lessons.map((lesson) => [lesson.id, reachOf(lesson)]));
  },

  async team({ store, host }: Reading, _: Nothing) {
    const decisions = readWithTeams(store, host);
    return { inForce: decisions.lessons.filter(({ team }) => team), idle: idleLessons(decisions) };
  },

  sources: ({ read }: Reading, _: Nothing) =>
    read((history) => history.query<{ kind: "project" | "agent"; name: string; prompts: number }>("tui/sources")),

  evidence: async ({ read }: Reading, { ids, topic }: { ids: string[]; topic: string }) =>
    (await read((history) => findMoments(history, ids))).map((moment) => ({
      ...listedMoment(moment),
      ...(moment.kind === "prompt" && { text: passageAbout(topic, moment.text ?? "") }),
      error: moment.error && shownError(moment.error),
    })),

  conversation: ({ read }: Reading, { id, fix }: { id: string; fix?: string }) =>
    read(async (history) => ({
      moments: await conversationAround(history, id, NEIGHBOURS, NEIGHBOURS),
      judged: (await history.query<Judged>("show/verdicts", { id })).at(0),
      fix: fix ? (await findMoments(history, [fix])).at(0) : undefined,
    })),

  async moments(
    { read, store }: Reading,
    asked: { source: MomentSource; asOf: Stamps; search: string; from: number; count: number },
  ) {
    const key = JSON.stringify([store.folder, asked.source, asked.asOf]);
    if (latestList?.key !== key) {
      latestList = await read(async (history) => ({
        key,
        moments: await listMoments(history, store, asked.source),
        topic: await topicOf(history, asked.source),
      }));
    }
    return searchMoments(latestList, asked);
  },

  async backtest({ read }: Reading, { rule, ...options }: { rule: Rule; occurrences: string[]; examples: number }) {
    // A pattern with catastrophic backtracking would hang the backtest.
    if (triggerFaults(rule).length > 0) throw new UserError("It runs once the triggers are mended.");
    return read((history) => backtest(history, rule, options));
  },

  /** Every moment at which a lesson's matter has come up, also since it was accepted. */
  async known({ read, store }: Reading, { id }: { id: string }) {
    const decisions = readDecisions(store);
    const lesson = decisions.lessons.find((one) => one.id === id);
    const { sightings } = await read((history) => readQueue(history, store));
    return lesson ? knownMoments(lesson, sightings, marksOn(decisions, lesson)) : [];
  },

  lessonFrom: (
    { read, store }: Reading,
    { source, ...about }: { source: MomentSource; topic?: string; theme?: string },
  ) =>
    read(async (history) => {
      const ids = (await listMoments(history, store, source)).map(({ id }) => id);
      return { ids, ...(await lessonFrom(history, { ids, ...about })) };
    }),

  saying: async ({ read }: Reading, { solution, ids }: { solution: string; ids: string[] }) =>
    (await read((history) => promptsSaying(history, solution, ids))).map(({ id, at, text }) => ({
      id,
      at,
      text: passageAbout(solution, text ?? ""),
    })),

  job: (place: Reading, job: Job) => describeJob(place, job),

  proposedCheck: ({ read }: Reading, instruction: Instruction) =>
    read(async (history) => ({ check: (await checkProposer(history)(instruction))?.check })),

  /** The reasons for which saving would be refused. */
  async intake({ store, host }: Reading, { rule, mined, lesson }: { rule: Rule; mined: boolean; lesson?: string }) {
    const { lessons } = readDecisions(store);
    const edited = lessons.find(({ id }) => id === lesson);
    const result = intake(rule, {
      existing: edited ? rivalsOf(edited, lessons) : lessons,
      mined,
      ...surroundings(store, host),
    });
    return result.ok ? [] : result.reasons;
  },
};

export type Loaders = typeof LOADERS;

/** Loads in this process. */
export function localSource(store: Store, host: Host): Source {
  const closing = new AbortController();
  return {
    load: ({ name, parameters }, onWait) =>
      LOADERS[name]({ store, host, read: (work) => readHistory(store, work, { onWait }) }, parameters as never),
    askModel: (order, onProgress) => runJob({ host, store }, order, onProgress, closing.signal),
    close: async () => closing.abort(),
  };
}
