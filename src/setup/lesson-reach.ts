import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { groupBy, memoize } from "es-toolkit";
import { AGENTS } from "../agents/agents.ts";
import { readConfig } from "../home/config.ts";
import { HOOK_AGENTS, isHookAgent } from "../hooks/agents.ts";
import { switchedOff } from "../hooks/state/switch.ts";
import { readDeliveries } from "../lessons/deliveries.ts";
import type { Occasion } from "../lessons/delivery-log.ts";
import { statedTo } from "../lessons/files/stated.ts";
import type { Decisions } from "../lessons/journal.ts";
import { isFirm, type Lesson, type Triggers } from "../lessons/lesson.ts";
import { inScope, isProject, type Scope } from "../lessons/scope.ts";
import { lessonHistory } from "../lessons/versions.ts";
import { appliesIn } from "../policy/applies.ts";
import { deliver, NOTHING_HEARD } from "../policy/deliver.ts";
import { tryTriggers } from "../policy/try-triggers.ts";
import { findProject } from "../projects/find-project.ts";
import { readProjects } from "../projects/known-projects.ts";
import { detectStacks } from "../projects/stacks.ts";
import { dayAndTime } from "../text/day.ts";
import { agentStatus } from "./hooks/agent-status.ts";
import type { Installation } from "./launcher/launcher.ts";

export interface AgentReach {
  agent: string;
  /** Null if the lesson cannot reach this agent. */
  via: "hook" | "file" | null;
  /** How it does, or why it cannot. */
  how: string;
  /** ISO time at which a hook last gave it to this agent. */
  lastAt: string | null;
}

export interface Reach {
  /** Whether it reaches any agent. */
  reachable: boolean;
  /** What is wrong with the lesson itself. It may still reach an agent by another trigger or in another project. */
  faults: string[];
  /** The agents that it names, or else those on this machine. */
  agents: AgentReach[];
}

const OCCASION_OF: Record<keyof Triggers, Occasion> = {
  commandPatterns: "call",
  pathPatterns: "call",
  toolNames: "call",
  errorPatterns: "failure",
  keywords: "prompt",
};

const WHEN: Record<Occasion, string> = {
  start: "at session start",
  prompt: "on a matching prompt",
  call: "on a matching call",
  failure: "after a matching failure",
  finish: "before the agent finishes",
};

/** Tells, for any of these lessons, how it reaches each agent or why it cannot. It writes nothing. */
export function reachFinder(installation: Installation, decisions: Decisions): (lesson: Lesson) => Reach {
  const { host, store } = installation;
  const budgets = readConfig(store).hooks;
  const known = readProjects(store);
  const lastGiven = new Map(readDeliveries(store).map(({ lesson, agent, at }) => [`${lesson} ${agent}`, at]));
  const found = AGENTS.filter((agent) => existsSync(agent.home(host))).map(({ name }) => name);
  const protocols = decisions.lessons.filter(({ status, type }) => status === "active" && type === "protocol");
  const hookFault = memoize((agent: string) =>
    memoize((isCheck: boolean) => hookFaultOf(installation, agent, isCheck)),
  );
  const placeAt = memoize((folder: string) => {
    const { ids, top } = findProject(folder);
    return {
      projects: ids,
      top,
      stacks: detectStacks(top),
      stated: memoize((agent: string) => statedTo(host, top, agent)),
    };
  });
  type Place = ReturnType<typeof placeAt>;

  /** The checkouts whose files are looked at: the working folder, and those of the lesson's projects. */
  function placesOf({ scopes }: Lesson): Place[] {
    const folders = scopes.flatMap(({ keys }) => keys).filter((key) => isAbsolute(key) && existsSync(key));
    return [host.cwd, ...folders].map(placeAt).filter(({ projects }) => inScope(scopes, projects));
  }

  function isKnown(scope: Scope, places: Place[]): boolean {
    const ids = [
      ...known.map(({ key, name, aliases }) => [key, name, ...aliases]),
      ...places.map((one) => one.projects),
    ];
    return ids.some((ofOne) => isProject(scope, ofOne));
  }

  const saidAtStart = memoize((agent: string) =>
    memoize((place: Place | undefined) => {
      const due = protocols.filter((one) =>
        place
          ? appliesIn(one, { ...place, agent }) && !place.stated(agent)(one)
          : appliesIn(one, { projects: [], stacks: [], agent }),
      );
      return { due, said: given(due, "start") };
    }),
  );

  function given(lessons: Lesson[], on: Occasion): string[] {
    return deliver(lessons, on, { heard: NOTHING_HEARD, spent: [] }, budgets, 0).message?.lessons ?? [];
  }

  function hasRoom(lesson: Lesson, on: Occasion, agent: string, place: Place | undefined): boolean {
    if (lesson.type === "check") return true;
    if (on !== "start") return given([lesson], on).length > 0;
    const { due, said } = saidAtStart(agent)(place);
    return (due.includes(lesson) ? said : given([...due, lesson], on)).includes(lesson.id);
  }

  /** An exported line keeps its wording until the next export, whatever becomes of the lesson. */
  function staleLines(lesson: Lesson, places: Place[], agents: string[]): string[] {
    if (lesson.version === 1 && lesson.status === "active") return [];
    const versions = lessonHistory(decisions, lesson.id).map((step) => step.lesson);
    const stale = versions.filter(({ solution }) => lesson.status === "retired" || solution !== lesson.solution);
    const lines = places.flatMap((place) =>
      agents.flatMap((agent) => {
        const current = lesson.status === "active" && place.stated(agent)(lesson);
        return stale.flatMap((version) => place.stated(agent)(version) ?? []).filter((line) => line !== current);
      }),
    );
    return [...new Set(lines.map(({ file, line }) => `${file}:${line} still gives its old rule: export again`))];
  }

  return (lesson) => {
    const places = placesOf(lesson);
    const { dead, occasions } = lesson.type === "check" ? occasionsOfCheck(lesson) : occasionsOf(lesson);
    const unknown = lesson.scopes.filter((scope) => !isKnown(scope, places));
    const hasStack = ({ stacks }: Place) => lesson.stacks.some((stack) => stacks.includes(stack));
    const lacksStack =
      lesson.stacks.length > 0 &&
      lesson.scopes.length > 0 &&
      places.length >= lesson.scopes.length &&
      !places.some(hasStack);
    const agents = lesson.agents.length > 0 ? lesson.agents : found.length > 0 ? found : [...HOOK_AGENTS];

    const triggerFaults = dead.map(({ why }) => why);
    const projectFaults = unknown.map(({ name, keys }) => `no project that toldyou has seen is ${keys[0] ?? name}`);
    const stackFaults = lacksStack ? [`its project uses no ${lesson.stacks.join(" or ")}`] : [];
    const cannotFire = isFirm(lesson) && lesson.type !== "check" ? !occasions.has("call") : occasions.size === 0;
    const obstacle = [
      ...(lesson.status === "retired" ? ["it is retired"] : []),
      ...(cannotFire ? [triggerFaults[0] ?? "it has no trigger"] : []),
      ...(unknown.length === lesson.scopes.length ? projectFaults : []),
      ...stackFaults,
    ][0];

    function toAgent(agent: string): Pick<AgentReach, "via" | "how"> {
      if (lesson.status === "retired") return { via: null, how: "it is retired" };
      const line = places.map((place) => place.stated(agent)(lesson)).find(Boolean);
      const byFile = line && ({ via: "file", how: `read from ${line.file}:${line.line}` } as const);
      const fault = obstacle ?? hookFault(agent)(lesson.type === "check");
      // A file tells the agent, but it stops no call.
      if (byFile && !isFirm(lesson)) return byFile;
      if (fault) return { via: null, how: byFile ? `${fault}; it is only ${byFile.how}` : fault };
      const open = [...occasions].filter((on) => hasRoom(lesson, on, agent, places[0]));
      if (open.length > 0) return { via: "hook", how: `by hook, ${open.map((on) => WHEN[on]).join(" and ")}` };
      const full = occasions.has("start")
        ? "other lessons fill the room at session start"
        : "the hooks' limits leave it no room";
      return { via: null, how: full };
    }

    const reached = agents.map((agent) => ({
      agent,
      ...toAgent(agent),
      lastAt: lastGiven.get(`${lesson.id} ${agent}`) ?? null,
    }));
    const faults = lesson.status === "active" ? [...triggerFaults, ...projectFaults, ...stackFaults] : [];
    return {
      reachable: reached.some(({ via }) => via),
      faults: [...faults, ...staleLines(lesson, places, agents)],
      agents: reached,
    };
  };
}

function occasionsOf(lesson: Lesson) {
  const { dead, live } = tryTriggers(lesson);
  const occasions = new Set(live.map((kind) => OCCASION_OF[kind]));
  if (lesson.type === "protocol") occasions.add("start");
  return { dead, occasions };
}

function occasionsOfCheck({ check, triggers: { commandPatterns = [] } }: Lesson) {
  const { when = [], ran = [], changed = [], before = [], atFinish } = check ?? {};
  const watched = tryTriggers({ triggers: { pathPatterns: when } });
  const needed = tryTriggers({ triggers: { commandPatterns: ran, pathPatterns: changed } });
  const occasions = new Set<Occasion>();
  if (watched.live.length > 0 && atFinish !== false) occasions.add("finish");
  if (watched.live.length > 0 && before.length + commandPatterns.length > 0) occasions.add("call");
  return { dead: [...watched.dead, ...needed.dead], occasions };
}

function hookFaultOf(installation: Installation, agent: string, isCheck: boolean): string | undefined {
  if (!isHookAgent(agent)) return "toldyou has no hook for it, and no file that it reads holds the lesson";
  const { installed, problems } = agentStatus(installation, agent);
  const problem = problems.find(({ only }) => isCheck || !only);
  if (problem) return problem.cause.replace(/\.$/, "");
  // Cursor runs Claude Code's hooks too.
  if (!installed && (agent !== "cursor" || hookFaultOf(installation, "claude-code", isCheck))) return HOOKS_MISSING;
  return switchedOff(installation.store, installation.host.env) ? HOOKS_OFF : undefined;
}

export const HOOKS_MISSING = "the hooks are not installed";
export const HOOKS_OFF = "the hooks are turned off";

export const INSTALL_HOOKS = "Run: toldyou hooks install";
export const WAITS_FOR_HOOKS = `No agent gets it yet: ${HOOKS_MISSING}. ${INSTALL_HOOKS}`;

/** Whether a lesson reaches no agent, and installing the hooks would mend that. */
export function waitsForHooks({ reachable, agents }: Reach): boolean {
  return !reachable && agents.some(({ how }) => how.startsWith(HOOKS_MISSING));
}

/** Why a lesson reaches no agent, in one line. */
export function whyUnreachable({ agents }: Reach): string {
  const causes = new Set(agents.map(({ how }) => how));
  const agentsWith = (cause: string) => agents.filter(({ how }) => how === cause).map(({ agent }) => agent);
  return [...causes].map((cause) => `${agentsWith(cause).join(", ")}: ${cause}`).join("; ");
}

/** One line for each group of agents that a lesson reaches alike, such as "by hook, at session start; not given yet". */
export function reachLines({ agents }: Reach): { agents: string; text: string; reached: boolean }[] {
  const describe = ({ via, how, lastAt }: AgentReach) => {
    const last = lastAt ? `; last given ${dayAndTime(lastAt)}` : via === "hook" ? "; not given yet" : "";
    return `${via ? "" : "not reached: "}${how}${last}`;
  };
  return Object.entries(groupBy(agents, describe)).map(([text, alike]) => ({
    agents: alike.map(({ agent }) => agent).join(", "),
    text,
    reached: alike.some(({ via }) => via),
  }));
}
