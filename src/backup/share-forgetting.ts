// What one side of a merge has forgotten must go from the other too, though it may know it by other ids.
import { differenceBy, isEqual } from "es-toolkit";
import { type Entry, readDecisions, readJournal, rewriteJournal } from "../lessons/journal.ts";
import type { Forgotten } from "../lessons/journal-entry.ts";
import { idsOf } from "../lessons/lesson.ts";
import { isRemote, type Scope } from "../lessons/scope.ts";
import type { Project } from "../projects/join-repositories.ts";
import { disguised, isMinedFrom, type Loss } from "../scan/forget/forget.ts";
import { inForgottenProject } from "../scan/forget/projects.ts";
import { forgetDeliveries, purge } from "../scan/forget/purge.ts";
import { withoutLessons } from "../scan/forget/purge-journal.ts";
import { type ForgetRules, forgetRules, needsPurge, readRules } from "../scan/forget/rules.ts";
import { select } from "../scan/forget/selection.ts";
import type { SessionFacts } from "../transcripts/moments/transcript.ts";
import type { Side } from "./unpack.ts";

/** Without those that were only dropped for a fuller form of their chat, and are followed by a hash of its session. */
const FORGOTTEN_MOMENTS = `
  SELECT split_part(id, ' ', 1) FROM raw.forgotten_moments
  WHERE split_part(id, ' ', 2) NOT IN (SELECT sha256(id) FROM raw.sessions)`;

export interface Forgetting {
  /** Those of both sides, and those that follow from them. */
  rules: ForgetRules;
  ours: SideLoss;
  theirs: SideLoss;
}

interface SideLoss extends Loss {
  /** Also of a lesson that stays, because another machine accepted it too. */
  lessonIds: string[];
  isForgottenScope: (scope: Scope) => boolean;
}

/** Works out what each side would lose. It changes neither. */
export async function planForgetting(ours: Side, theirs: Side): Promise<Forgetting> {
  const [ourRules, theirRules] = [
    await readRules(ours.history, ours.store),
    await readRules(theirs.history, theirs.store),
  ];
  const lacking = (own: ForgetRules, other: ForgetRules) =>
    forgetRules(differenceBy(other.entries, own.entries, ({ target, value }) => `${target} ${value}`));
  const here = await projectsForgottenBy(theirs, ours, lacking(ourRules, theirRules));
  const there = await projectsForgottenBy(ours, theirs, lacking(theirRules, ourRules));
  const entries = [...ourRules.entries, ...theirRules.entries, ...here.sessions, ...there.sessions];

  // Either side can hold a fork of a session that only the other has.
  const moments = new Set<string>();
  for (const [{ history }, { stamp }] of [
    [ours, ourRules],
    [theirs, theirRules],
  ] as const) {
    if (entries.length === 0) break;
    await select(history, forgetRules(entries));
    const query = `SELECT id FROM gone_moments ${stamp && `UNION ALL ${FORGOTTEN_MOMENTS}`}`;
    for (const { id } of await history.sql<{ id: string }>(query)) moments.add(id);
  }
  const rules = { ...forgetRules(entries), moments: [...moments] };
  const sides = [
    { side: ours, ...here, selection: await select(ours.history, rules) },
    { side: theirs, ...there, selection: await select(theirs.history, rules) },
  ].map((one) => ({ ...one, lessons: readDecisions(one.side.store).lessons }));

  const covered = sides.flatMap(({ lessons, selection, isForgottenScope }) =>
    lessons.filter(
      (lesson) =>
        (lesson.scopes.length > 0 && lesson.scopes.every(isForgottenScope)) ||
        isMinedFrom(lesson, selection.namedMoments),
    ),
  );
  const all = forgetRules([
    ...entries,
    ...covered.flatMap(idsOf).map((value) => disguised({ target: "lesson", value })),
  ]);
  const isGone = (id: string) => all.has("lesson", id);
  const [ourLoss, theirLoss] = sides.map(({ selection, lessons, isForgottenScope }) => {
    const lessonIds = lessons.flatMap(idsOf).filter(isGone);
    return { ...selection, lessons: lessons.filter((one) => idsOf(one).every(isGone)), lessonIds, isForgottenScope };
  }) as [SideLoss, SideLoss];
  return { rules: { ...all, moments: rules.moments }, ours: ourLoss, theirs: theirLoss };
}

export const isLoss = ({ moments, sessions, lessons }: Loss) => moments.size + sessions.length + lessons.length > 0;

/** Removes it from both. */
export async function forgetOnBoth(ours: Side, theirs: Side, plan: Forgetting): Promise<void> {
  const { rules } = plan;
  dropLessons(theirs, plan.theirs);
  // A purge analyses the history again, which the backup needs only if it holds something forgotten.
  if (isLoss(plan.theirs)) await purge(theirs.history, theirs.store, rules);
  else forgetDeliveries(theirs.store, rules, new Set());
  dropLessons(ours, plan.ours);
  if (isLoss(plan.ours) || (await needsPurge(ours.history, rules))) await purge(ours.history, ours.store, rules);
}

function dropLessons({ store }: Side, { lessonIds, isForgottenScope }: SideLoss): void {
  const without = (entries: Entry[]) => withoutLessons(entries, lessonIds, isForgottenScope);
  const { entries } = readJournal(store);
  // Rewriting would also drop the broken lines, which the person may yet mend.
  if (!isEqual(without(entries), entries)) rewriteJournal(store, without);
}

/**
 * The sessions and scopes on `side` that lie in a project which `forgetter` forgot. A session is judged as a scan there
 * would judge it. `rules` are those that are news to `side`: what it kept despite its own is another project's.
 */
async function projectsForgottenBy(forgetter: Side, side: Side, rules: ForgetRules) {
  const isInProject = await inForgottenProject(forgetter.history, rules);
  const kept = new Set(
    (await forgetter.history.sql<{ id: string }>("SELECT id FROM raw.sessions")).map(({ id }) => id),
  );
  const projects = new Map((await side.history.sql<Project>("FROM raw.projects")).map((one) => [one.name, one]));
  const rows =
    rules.entries.length > 0
      ? await side.history.sql<{ id: string; project: string; facts: string }>(
          "SELECT id, project, facts FROM raw.sessions WHERE mode <> 'subagent' OR parent IS NULL OR parent NOT IN (SELECT id FROM raw.sessions)",
        )
      : [];
  const gone = new Set(
    rows.filter(({ id, project, facts: text }) => {
      const facts = JSON.parse(text) as SessionFacts;
      const { remotes = [], clones = [] } = projects.get(project) ?? {};
      if (kept.has(id) || kept.has(facts.parent?.reason === "subagent" ? facts.parent.id : "")) return false;
      if (clones.some((clone) => rules.has("clone", clone))) return true;
      return remotes.length > 0 ? remotes.some((remote) => isInProject({ ...facts, remote })) : isInProject(facts);
    }),
  );
  const emptied = new Set(Array.from(gone, ({ project }) => project));
  for (const row of rows) if (!gone.has(row)) emptied.delete(row.project);

  function isForgottenScope({ name, keys }: Scope): boolean {
    if (emptied.has(name)) return true;
    if (keys.length === 0) return rules.has("name", name) && !projects.has(name);
    const isAt = (key: string) => rules.has("folder", key) || (!keys.some(isRemote) && rules.has("checkout", key));
    return keys.some((key) => rules.has("remote", key.toLowerCase()) || rules.has("clone", key) || isAt(key));
  }
  const sessions = Array.from(gone, ({ id }): Forgotten => disguised({ target: "session", value: id }));
  return { sessions, isForgottenScope };
}
