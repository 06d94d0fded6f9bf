import { countBy, uniqBy } from "es-toolkit";
import type { PastSession } from "../backtest/past-sessions.ts";
import type { Marks } from "../lessons/evidence-marks.ts";
import type { RuleTest } from "../lessons/rule-test.ts";
import { normalFolder } from "../projects/folder-name.ts";
import { groupBy } from "../text/group-by.ts";
import { plural } from "../text/plural.ts";
import type { Finding, RuleMoment } from "./rule-audit.ts";
import type { Hit, TestHits } from "./tests/run-tests.ts";

const MAX_FOLLOWED = 20;
export const MAX_QUOTED_CHARS = 300;

/** All that is known of one rule. */
export interface Facts {
  test?: RuleTest;
  hits?: TestHits;
  /** The sessions in which it applies, by id. */
  sessions: Map<string, PastSession>;
  /** It applies only to work below this folder of the checkout. */
  folder?: string;
  /** Its file is read only for some tasks, and the history does not show for which. */
  onDemand: boolean;
  /** It is for every project. */
  personal: boolean;
  sinceMs: number;
  /** How many conversations went on after it was written. */
  families: number;
  /** The times that the person said it, ever. */
  restatements: RuleMoment[];
  /** Whether anything that it is about came up since. Undefined if its words cannot show that. */
  cameUp: boolean | undefined;
}

export type Counted = Record<"broken" | "doubtful" | "followed" | "before", Hit[]>;

/** Sorts the calls that a rule's test matches. */
export function countCalls({
  test,
  hits,
  sessions,
  folder,
  sinceMs,
  onDemand,
  personal,
}: Omit<Facts, "restatements" | "cameUp" | "families">): Counted {
  const counted: Counted = { broken: [], doubtful: [], followed: [], before: [] };
  if (!test || !hits) return counted;
  const applies = ({ call }: Hit) => sessions.has(call.session) && (!folder || isBelow(call, folder));
  // A personal "run `cargo test` before committing" is not meant for a project that never ran it.
  const projectOf = ({ call }: Hit) => sessions.get(call.session)?.project;
  const meantFor = personal && test.first ? new Set(hits.first.map(projectOf)) : undefined;
  // `uv run python` may be just what a ban on `python` asks for.
  const keeps = hits.keeps.filter(({ elsewhere }) => !elsewhere);
  const keeping = new Map(keeps.map(({ call, excerpt }) => [call, excerpt]));
  const forbidden = hits.forbids
    .filter(({ call, excerpt, sure }) => sure || keeping.get(call) !== excerpt)
    .filter((hit) => applies(hit) && (meantFor?.has(projectOf(hit)) ?? true))
    .sort(inOrder);
  const verdictOn = test.first ? orderJudge(hits.first, sessions) : () => "broken" as const;
  for (const hit of forbidden) {
    const verdict = verdictOn(hit);
    const isSure = hit.sure && !test.conditional && !onDemand;
    const list = verdict === "broken" && !isSure ? "doubtful" : verdict;
    if (hit.call.atMs >= sinceMs) counted[list].push(hit);
    else if (list === "broken") counted.before.push(hit);
  }
  const matched = new Set(forbidden.map(({ call }) => call));
  const kept = keeps.filter((hit) => hit.call.atMs >= sinceMs && !matched.has(hit.call) && applies(hit));
  return { ...counted, followed: [...counted.followed, ...kept].sort(inOrder) };
}

/** The calls as the person has corrected them. */
export function withMarkedCalls(counted: Counted, marks: Marks): Counted {
  const unmarked = ({ call }: Hit) => !marks.has(call.id);
  const confirmed = [...counted.broken, ...counted.doubtful].filter(({ call }) => marks.get(call.id));
  const broken = [...counted.broken.filter(unmarked), ...confirmed].sort(inOrder);
  return { ...counted, broken, doubtful: counted.doubtful.filter(unmarked) };
}

function inOrder({ call: one }: Hit, { call: other }: Hit): number {
  return one.atMs - other.atMs || one.position - other.position;
}

function isBelow({ cwd, paths }: Hit["call"], folder: string): boolean {
  return [cwd ?? "", paths ?? ""].some((path) => `/${normalFolder(path)}/`.includes(`/${folder}/`));
}

/**
 * For "run the tests before committing", given the commits in order. One is a break only if its whole conversation
 * had not run them, and is in doubt if they last ran before an earlier commit.
 */
function orderJudge(runs: Hit[], sessions: Map<string, PastSession>): (hit: Hit) => keyof Counted {
  const familyOf = ({ call }: Hit) => sessions.get(call.session)?.family;
  const runsIn = groupBy(runs, familyOf);
  const previous = new Map<string | undefined, Hit>();
  return (hit) => {
    const earlier = (runsIn.get(familyOf(hit)) ?? []).filter((run) => inOrder(run, hit) <= 0);
    const lastTime = previous.get(familyOf(hit));
    previous.set(familyOf(hit), hit);
    if (earlier.length === 0) return "broken";
    return earlier.some((run) => !lastTime || inOrder(run, lastTime) > 0) ? "followed" : "doubtful";
  };
}

/** A rule's status and figures. */
export function judge(facts: Facts, counted: Counted): Omit<Finding, "since" | "datedBy"> {
  const momentOf = ({ call, excerpt }: Hit): RuleMoment => {
    const { id, file, line, atMs, session } = call;
    const [at, family] = [new Date(atMs).toISOString(), facts.sessions.get(session)?.family ?? session];
    const [model, text] = [modelOf(call, facts.sessions), excerpt.slice(0, MAX_QUOTED_CHARS)];
    return { id, file, line, at, family, kind: "call", model, text };
  };
  const restated = facts.restatements.filter(({ at }) => Date.parse(at) >= facts.sinceMs);
  const evidence = uniqBy([...counted.broken.map(momentOf), ...restated], ({ id }) => id);
  const broken = countBy(evidence, ({ model }) => model);
  const followed = countBy(counted.followed, (hit) => modelOf(hit.call, facts.sessions));
  const byModel = Object.keys({ ...broken, ...followed }).map((model) => {
    return { model, broken: broken[model] ?? 0, chances: (broken[model] ?? 0) + (followed[model] ?? 0) };
  });
  return {
    ...statusOf(facts, counted, restated.length),
    chances: evidence.length + counted.followed.length,
    evidence: evidence.sort((one, other) => Number(one.at > other.at) - Number(one.at < other.at)),
    doubtful: counted.doubtful.map(momentOf),
    followed: counted.followed.slice(-MAX_FOLLOWED).map(({ call }) => call.id),
    before: counted.before.length,
    byModel: byModel.sort((one, other) => other.broken - one.broken || other.chances - one.chances),
    families: facts.families,
  };
}

/** Some agents record no model. */
export function modelOf(
  { model, session }: { model: string | null; session: string },
  sessions: Map<string, PastSession>,
) {
  return model ?? sessions.get(session)?.agent ?? "unknown";
}

function statusOf(
  { test, families, cameUp, sessions }: Facts,
  counted: Counted,
  restated: number,
): Pick<Finding, "status" | "reason"> {
  const [broken, doubtful, followed] = [counted.broken.length, counted.doubtful.length, counted.followed.length];
  const unknown = (reason: string) => ({ status: "unknown", reason }) as const;
  if (broken + restated > 0) {
    const calls =
      followed > 0
        ? `${broken.toLocaleString("en-US")} of ${plural(broken + followed, "chance")}`
        : plural(broken, "call");
    const parts = [broken > 0 && calls, restated > 0 && `you said it again ${plural(restated, "time")}`];
    return { status: "broken", reason: parts.filter(Boolean).join("; ") };
  }
  if (sessions.size === 0) return unknown("no session in the history was given its file");
  if (families === 0) return unknown("no session since it was written");
  if (doubtful > 0) return unknown(`${plural(doubtful, "call")} may have broken it`);
  if (followed > 0 && test?.partial) return unknown(`only a part can be tested; that held ${plural(followed, "time")}`);
  if (followed > 0) return { status: "kept", reason: plural(followed, "chance") };
  if (cameUp === false) return { status: "unused", reason: `never came up in ${plural(families, "conversation")}` };
  return unknown(test ? "never broken, but no chance to break it is known" : "tool calls cannot show it");
}
