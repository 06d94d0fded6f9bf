import { partition } from "es-toolkit";
import type { History } from "../history/history.ts";
import type { Store } from "../home/home.ts";
import { marksOn } from "../lessons/evidence-marks.ts";
import { type Decisions, readDecisions } from "../lessons/journal.ts";
import type { Basis } from "../lessons/lesson.ts";
import { basisOf, type Candidate } from "../mining/candidate.ts";
import type { Mined, PlacedDraft } from "../mining/draft.ts";
import { mergeTwins } from "../mining/evidence.ts";
import { readMined } from "../mining/findings.ts";
import { coveringRuleFinder } from "./covering-rule.ts";
import { decidedFateFinder } from "./decided-fate.ts";
import { type Fate, type LedgerEntry, settleLedger } from "./ledger.ts";
import { setAside } from "./put-off.ts";
import { sameLessonIndex } from "./same-lesson.ts";
import { withoutTakenOut } from "./taken-out.ts";
import { uncoveredPart } from "./uncovered.ts";

export interface Queue {
  /** Best first. */
  candidates: Candidate[];
  /** The requests to save as commands, best first. They never become lessons, and add no moment to the ledger. */
  commands: Candidate[];
  /** Those that the person has put off, and that have not happened since. */
  putOff: Candidate[];
  ledger: LedgerEntry[];
  /** Every moment at which a lesson's matter came up, by lesson id. One moment can be a sighting of several. */
  sightings: Map<string, string[]>;
  /** The signatures of the tags that were cancelled, and not written again. */
  withdrawn: Set<string>;
}

/** An instruction with more than this share of its evidence in commands is only part of a repeated task. */
const TASK_SHARE = 0.8;

const isTag = ({ candidate }: PlacedDraft) => candidate.kind === "tag";

export async function readQueue(history: History, store: Store): Promise<Queue> {
  const mined = await readMined(history);
  const stated = mined.drafts.flatMap(({ candidate }) => (candidate.kind === "stated" ? candidate : []));
  // Reading Markdown takes a large library, which most queues do not need.
  const written =
    stated.length > 0 ? await (await import("./written-already.ts")).findWritten(history, stated) : undefined;
  return buildQueue(mined, readDecisions(store), written);
}

/**
 * Applies the person's decisions to what was mined. It needs no database, so a decision takes effect at once.
 * `written` holds the ids of the standing orders that an instruction file states.
 */
export function buildQueue(
  found: Mined,
  decisions: Pick<Decisions, "lessons" | "hidden"> & Partial<Pick<Decisions, "marks" | "standing">>,
  written?: Set<string>,
): Queue {
  const all = withoutTakenOut(found, decisions);
  const [commands, drafts] = partition(all.drafts, ({ candidate }) => candidate.kind === "command");
  const mined = { ...all, drafts };
  const decidedFate = decidedFateFinder(decisions);
  const queued = sameLessonIndex<Candidate>();
  /** The queued candidates, each with the later drafts of the same lesson. */
  const twins = new Map<Candidate, Candidate[]>();
  const fates = new Map<Candidate, Fate>();
  const tags = mined.drafts.filter(isTag);
  const coveringTag = coveringRuleFinder(
    tags.flatMap(({ candidate }) => (candidate.faults.length > 0 ? [] : candidate)),
  );

  const inCommands = new Set(commands.flatMap(({ candidate }) => candidate.evidence.map(({ id }) => id)));
  const isTask = ({ kind, evidence }: Candidate) =>
    kind === "instruction" && evidence.filter(({ id }) => inCommands.has(id)).length > TASK_SHARE * evidence.length;

  function newFate(draft: PlacedDraft): Fate {
    const { candidate } = draft;
    if (!isTag(draft)) {
      if (isTask(candidate)) return { fate: "dropped", reason: "task-specific" };
      if (written?.has(candidate.id)) return { fate: "dropped", reason: "written already" };
      if (candidate.families < 2 && candidate.kind !== "stated")
        return { fate: "dropped", reason: "one family so far" };
      // The agent tagged this very mistake. If it recurs beyond the tag's project, the wider draft is still news.
      const tag = coveringTag(draft);
      const shared = tag && (tag.scope === null || tag.scope === candidate.scope) ? fates.get(tag) : undefined;
      if (shared) return shared;
      if (candidate.faults.length > 0) return { fate: "dropped", reason: "refused by intake" };
    }
    const basis = basisOf(candidate);
    const first = queued.find(basis);
    if (first) twins.get(first)?.push(candidate);
    else {
      queued.add(basis, candidate);
      twins.set(candidate, []);
    }
    return { fate: "candidate", candidate: (first ?? candidate).id };
  }

  const entries: LedgerEntry[] = [];
  const sightings = new Map<string, string[]>();
  const rests = new Map<Candidate, Candidate>();
  // Tags first: of two drafts of one lesson, the one that a scan can promote is kept.
  for (const draft of [...tags, ...mined.drafts.filter((one) => !isTag(one))]) {
    const fate = decidedFate(draft) ?? newFate(draft);
    fates.set(draft.candidate, fate);
    const lesson = decisions.lessons.find(({ id }) => fate.fate === "sighting" && id === fate.lesson);
    const rest = lesson && uncoveredPart(draft, lesson, decisions.lessons);
    const restIds = new Set(rest?.candidate.evidence.map(({ id }) => id));
    if (rest) {
      const isHidden = decisions.hidden.some(({ signature }) => signature === rest.candidate.signature);
      const restFate: Fate = isHidden ? { fate: "dropped", reason: "hidden before" } : newFate(rest);
      for (const moment of restIds) entries.push({ moment, ...restFate });
      rests.set(draft.candidate, rest.candidate);
    }
    const marks = lesson && marksOn(decisions, lesson);
    const [out, moments] = partition(
      draft.candidate.evidence.flatMap(({ id }) => (restIds.has(id) ? [] : id)),
      (id) => marks?.get(id) === false,
    );
    for (const moment of out) entries.push({ moment, fate: "dropped", reason: "taken out" });
    for (const moment of moments) entries.push({ moment, ...fate });
    if (fate.fate === "sighting")
      sightings.set(fate.lesson, [...new Set([...(sightings.get(fate.lesson) ?? []), ...moments])]);
  }
  const candidates = mined.drafts.flatMap((draft) => {
    const candidate = rests.get(draft.candidate) ?? draft.candidate;
    const later = twins.get(candidate);
    return later ? mergeTwins(candidate, later) : [];
  });
  const dropped = mined.dropped.map(({ moment, reason }): LedgerEntry => ({ moment, fate: "dropped", reason }));
  const withdrawn = new Set(
    mined.dropped.flatMap(({ reason, signature }) => (reason === "withdrawn" && signature) || []),
  );
  for (const { candidate } of mined.drafts) withdrawn.delete(candidate.signature);
  const { waiting, putOff } = setAside(
    [...candidates, ...undecidedCommands(commands, decisions.hidden)],
    decisions.standing ?? [],
  );
  const later = new Set(putOff.map(({ id }) => id));
  const settled = entries.map(
    (entry): LedgerEntry =>
      entry.fate === "candidate" && later.has(entry.candidate)
        ? { moment: entry.moment, fate: "dropped", reason: "put off" }
        : entry,
  );
  const [requests, lessons] = partition(waiting, ({ kind }) => kind === "command");
  const requestOf = new Map(requests.flatMap(({ id, evidence }) => evidence.map((moment) => [moment.id, id] as const)));
  const ledger = settleLedger(settled.concat(dropped)).map((entry): LedgerEntry => {
    const candidate = entry.fate === "dropped" && entry.reason !== "taken out" && requestOf.get(entry.moment);
    return candidate ? { moment: entry.moment, fate: "candidate", candidate } : entry;
  });
  return {
    candidates: lessons,
    commands: requests,
    putOff,
    ledger,
    sightings,
    withdrawn,
  };
}

/** A command that was saved or hidden stays so when its template shifts: it still cites the same prompts. */
function undecidedCommands(drafts: PlacedDraft[], hidden: Basis[]): Candidate[] {
  const decided = hidden.filter(({ kind }) => kind === "command");
  const moments = new Set(decided.flatMap((basis) => basis.moments));
  return drafts
    .map(({ candidate }) => candidate)
    .filter(({ signature }) => !decided.some((basis) => basis.signature === signature))
    .filter(({ evidence }) => evidence.filter(({ id }) => moments.has(id)).length < 2);
}
