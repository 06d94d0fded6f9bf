// One rule can be accepted on two machines. Once their journals are merged, the two acceptances are one lesson.
import { isEqual, memoize, union, unionBy } from "es-toolkit";
import { type Lesson, TRIGGER_KINDS, type Triggers } from "./lesson.ts";
import { isProject, type Scope } from "./scope.ts";

const wordsOf = memoize((solution: string) => solution.toLowerCase().replace(/\s+/g, " ").replace(/\.$/, ""));
const isSameProject = (one: Scope, other: Scope) =>
  isProject(one, [other.name, ...other.keys]) || isProject(other, [one.name, ...one.keys]);

/** Whether they give one order, as firmly and in the same places, so that joining them loses nothing. */
export function areTwins(one: Lesson, other: Lesson): boolean {
  if (one.type !== other.type || wordsOf(one.solution) !== wordsOf(other.solution)) return false;
  // Tools narrow the other triggers, so they cannot be pooled.
  const limits = ({ stacks, agents, triggers, check }: Lesson) => [
    ...[stacks, agents, triggers.toolNames ?? []].map((list) => list.toSorted()),
    check,
  ];
  const sharesTrigger = TRIGGER_KINDS.some(
    (kind) => kind !== "toolNames" && one.triggers[kind]?.some((trigger) => other.triggers[kind]?.includes(trigger)),
  );
  return (
    isEqual(limits(one), limits(other)) &&
    (sharesTrigger || isEqual(one.triggers, other.triggers)) &&
    one.scopes.length === other.scopes.length &&
    one.scopes.every((scope) => other.scopes.some((theirs) => isSameProject(scope, theirs)))
  );
}

/** The earlier lesson, with the triggers, folders and evidence of its twin. */
export function joinTwins(first: Lesson, twin: Lesson): Lesson {
  const triggers: Triggers = { ...first.triggers };
  for (const kind of TRIGGER_KINDS) {
    if (twin.triggers[kind]) triggers[kind] = union(triggers[kind] ?? [], twin.triggers[kind]);
  }
  const scopes = first.scopes.map((scope) => {
    const theirs = twin.scopes.find((one) => isSameProject(scope, one));
    return { ...scope, keys: union(scope.keys, theirs?.keys ?? []) };
  });
  const bases = unionBy(first.bases, twin.bases, ({ candidate, moments }) => [candidate, ...moments].join());
  return { ...first, triggers, scopes, bases, priority: Math.max(first.priority, twin.priority) };
}
