import { HOOK_AGENTS, type HookAgent } from "../../hooks/agents.ts";
import { compileIndex } from "../../hooks/compiled/compile-index.ts";
import { allLessons, type Index, type IndexedLesson, readIndex } from "../../hooks/compiled/index-file.ts";
import { placeAt } from "../../hooks/situation.ts";
import { switchedOff } from "../../hooks/state/switch.ts";
import { statedTo } from "../../lessons/files/stated.ts";
import { isFirm, type LessonType } from "../../lessons/lesson.ts";
import { describeScope } from "../../lessons/scope.ts";
import { appliesIn } from "../../policy/applies.ts";
import { deliver, NOTHING_HEARD } from "../../policy/deliver.ts";
import { enabledGuards } from "../../policy/guards/names.ts";
import { tryTriggers } from "../../policy/try-triggers.ts";
import type { Installation } from "../launcher/launcher.ts";
import { type AgentStatus, agentStatus } from "./agent-status.ts";

export interface LessonStatus {
  id: string;
  type: LessonType;
  summary: string;
  /** Whether the hooks of at least one agent would say it in this folder. */
  active: boolean;
  agents: HookAgent[];
  why: string;
}

export interface HooksStatus {
  off: ReturnType<typeof switchedOff> | null;
  folder: string;
  project: string;
  stacks: string[];
  agents: AgentStatus[];
  guards: string[];
  lessons: LessonStatus[];
  /** What the hooks could not read in the config or the journal. */
  faults: string[];
}

/** What the hooks would do in the host's working folder, and why. It writes nothing. */
export function hooksStatus(installation: Installation): HooksStatus {
  const { host, store } = installation;
  const [index] = compileIndex(store, "", readIndex(store));
  const { projects, stacks = [], top } = placeAt(host.cwd, "");
  const lessons = allLessons(index);
  const neverFires = new Set(
    lessons
      .filter((one) => one.type !== "protocol" && one.type !== "check" && tryTriggers(one).live.length === 0)
      .map(({ id }) => id),
  );
  const statuses = HOOK_AGENTS.map((agent) => agentStatus(installation, agent));
  const onMachine = statuses.filter(({ found }) => found).map(({ agent }) => agent);
  const byAgent = HOOK_AGENTS.map((agent) => ({
    agent,
    held: heldBack(host, index, lessons, neverFires, { projects, stacks, top, agent }),
  }));
  return {
    off: switchedOff(store, host.env) ?? null,
    folder: host.cwd,
    project: projects[0] ?? host.cwd,
    stacks,
    agents: statuses,
    guards: enabledGuards(index.settings.guards),
    lessons: lessons.map((lesson) => {
      const { id, type, summary } = lesson;
      // An agent that the person does not use says nothing about whether the lesson is active.
      const used = byAgent.filter(
        ({ agent }) => onMachine.length === 0 || [...onMachine, ...lesson.agents].includes(agent),
      );
      const agents = used.filter(({ held }) => !held.has(id)).map(({ agent }) => agent);
      const obstacles = new Set(used.flatMap(({ held }) => held.get(id) ?? []));
      const why = agents.length > 0 ? reach(lesson, agents, used.length) : [...obstacles].join("; ");
      return { id, type, summary, active: agents.length > 0, agents, why };
    }),
    faults: index.faults,
  };
}

/** By lesson id, why one agent would not hear it here. */
function heldBack(
  host: Installation["host"],
  index: Index,
  lessons: IndexedLesson[],
  neverFires: Set<string>,
  place: ReturnType<typeof placeAt>,
): Map<string, string> {
  const stated = statedTo(host, place.top, place.agent);
  const held = new Map<string, string>();
  for (const lesson of lessons) {
    const { id, scopes, stacks, agents } = lesson;
    if (!appliesIn({ scopes, stacks: [], agents: [] }, place))
      held.set(id, `only for project ${describeScope(lesson)}`);
    else if (!appliesIn({ scopes, stacks, agents: [] }, place)) held.set(id, `needs ${stacks.join(" or ")}`);
    else if (!appliesIn(lesson, place)) held.set(id, `only for ${agents.join(" or ")}`);
    else if (neverFires.has(id)) held.set(id, "no event can match its triggers");
    else if (!isFirm(lesson) && stated(lesson)) held.set(id, "the repository's own files say it");
  }
  const protocols = lessons.filter(({ id, type }) => type === "protocol" && !held.has(id));
  const said = deliver(protocols, "start", { heard: NOTHING_HEARD, spent: [] }, index.settings.hooks, 0).memory.spent;
  for (const { id } of protocols) if (!said.includes(id)) held.set(id, "no room at session start");
  return held;
}

function reach({ scopes, stacks }: IndexedLesson, agents: HookAgent[], used: number): string {
  const where = scopes.length === 0 ? "all projects" : "this project";
  const withStacks = stacks.length > 0 ? ` with ${stacks.join(" or ")}` : "";
  return `${where}${withStacks}${agents.length < used ? `, in ${agents.join(" and ")}` : ""}`;
}
