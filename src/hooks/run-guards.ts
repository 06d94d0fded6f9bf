// Loaded only when a built-in guard has work to do.

import { existsSync } from "node:fs";
import { type GuardCall, type GuardFacts, NO_FLAGS, type Verdict } from "../policy/guards/guard.ts";
import { judgeCall } from "../policy/guards/guards.ts";
import type { GuardName } from "../policy/guards/names.ts";
import { filesMadeBy, pathsCopiedBy } from "../policy/guards/own-files.ts";
import { sendsOf } from "../policy/guards/send-gate.ts";
import { skillsLoadedBy } from "../policy/guards/skill-router.ts";
import { guardFacts } from "./guard-facts.ts";
import type { Situation } from "./situation.ts";
import { DEADLINE_MS, withDeadline } from "./state/deadline.ts";
import { checksum } from "./state/files.ts";
import { changeSession, type SessionRecord, withSkills } from "./state/session.ts";

const MAX_CREATED_FILES = 200;

export type Fields = Partial<SessionRecord>;

export function verdictOf(name: GuardName, situation: Situation, fields: Fields, call: GuardCall): Verdict | undefined {
  const { guards } = situation.index.settings;
  return timed(situation, fields, (facts) => judgeCall(name, guards, fields.flags ?? NO_FLAGS, call, facts));
}

/** Remembers the skills that a call loads, the files that it creates or copies and whether it sends, for the guards. */
export function noteCall(situation: Situation, call: GuardCall): void {
  const { guards } = situation.index.settings;
  const { skills, created, copied, sends } = timed(situation, {}, (facts) => ({
    skills: skillsLoadedBy(guards, call),
    created: guards.deleteGuard.enabled ? filesMadeBy(call, facts).filter((file) => !existsSync(file)) : [],
    copied: guards.deleteGuard.enabled ? pathsCopiedBy(call, facts) : [],
    sends: guards.sendGate.enabled && sendsOf(call).length > 0,
  }));
  if (!sends && skills.length + created.length + copied.length === 0) return;
  changeSession(situation.record, (fields) => {
    const set = withSkills(fields, situation.listener, skills);
    if (sends) set.flags = { ...(fields.flags ?? NO_FLAGS), sent: true };
    if (created.length + copied.length === 0) return { set };
    const handled = [
      ...copied.map((path) => [checksum(path), "copied"]),
      ...Object.entries(fields.flags?.handled ?? {}),
      ...created.map((path) => [checksum(path), "created"]),
    ];
    set.flags = {
      ...(set.flags ?? fields.flags ?? NO_FLAGS),
      handled: Object.fromEntries(handled.slice(-MAX_CREATED_FILES)),
    };
    set.created = [...(fields.created ?? []), ...created.map(checksum)].slice(-MAX_CREATED_FILES);
    return { set };
  });
}

export function timed<Result>(situation: Situation, fields: Fields, work: (facts: GuardFacts) => Result): Result {
  const { host, agent, place, listener } = situation;
  const hasSkill = (name: string) => fields[`skills:${listener}`]?.includes(name) === true;
  const wasCreated = (path: string) => fields.created?.includes(checksum(path)) === true;
  const justNow = (path: string) => fields.flags?.handled?.[checksum(path)];
  const deadline = host.now().getTime() + DEADLINE_MS;
  const facts = guardFacts({
    host,
    deadline,
    agent,
    projects: place.projects,
    top: place.top,
    hasSkill,
    wasCreated,
    justNow,
  });
  return withDeadline(() => work(facts));
}
