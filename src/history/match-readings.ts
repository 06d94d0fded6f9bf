// Codex, Pi and Cursor give most rows no id, so a moment's id rests on what came before it in the file. When a file
// loses lines, the ids of the rest shift, and a new reading must be matched with the stored ones by its content.
import { diffArrays } from "diff";
import { uniqBy } from "es-toolkit";
import { groupBy } from "../text/group-by.ts";
import { shortId } from "../text/short-id.ts";
import type { SessionFacts } from "../transcripts/moments/transcript.ts";
import type { History } from "./history.ts";

export const AGENTS_WITHOUT_IDS = ["codex", "pi", "cursor"];
/** Codex writes a prompt on two rows, a moment apart, and either can be the one that is left. */
const SAME_TIME_MS = 2000;

interface Sighting {
  source: number;
  session: string;
  id: string;
  kind: string;
  line: number;
  timeMs: number;
  /** A hash of what it says. */
  content: string;
}

type Pairs = Map<Sighting, Sighting>;

const sightingsOf = (history: History, sources: number[]) => history.query<Sighting>("history/sightings", { sources });

/** Gives the moments of a new source the ids and sessions under which `earlier` sources hold them. */
export async function matchReadings(history: History, source: number, earlier: number[], agent: string): Promise<void> {
  const stored = uniqBy(await sightingsOf(history, earlier), ({ id }) => id);
  const read = await sightingsOf(history, [source]);
  const pairs: Pairs = agent === "cursor" ? pairInOrder(read, stored) : new Map();
  const hasIds = !AGENTS_WITHOUT_IDS.includes(agent);
  if (hasIds) pairBy(pairs, read, stored, ({ id }) => id);
  if (agent !== "cursor") {
    const isClose = (one: Sighting, other: Sighting) => Math.abs(one.timeMs - other.timeMs) <= SAME_TIME_MS;
    // Where a file has ids, only a lost header changes them, and never the time.
    pairBy(pairs, read, stored, ({ kind, content, timeMs }) => `${kind} ${content} ${timeMs}`);
    if (!hasIds) {
      pairBy(
        pairs,
        read,
        stored,
        ({ id }) => id,
        (one, other) => one.kind !== "prompt" || isClose(one, other),
      );
      pairBy(pairs, read, stored, ({ kind, line, timeMs }) => `${kind} ${line} ${timeMs}`);
    }
  }

  // A file that has lost its header no longer says which session it is.
  const known = new Set(stored.map(({ session }) => session));
  const sessions = new Map<string, string>();
  for (const [now, then] of pairs) if (!known.has(now.session) && !hasIds) sessions.set(now.session, then.session);
  const taken = new Set(stored.map(({ id }) => id));
  const changes = read.flatMap((one) => {
    const id = pairs.get(one)?.id ?? (taken.has(one.id) ? shortId(one.id, `${one.timeMs} ${one.line}`) : one.id);
    const session = sessions.get(one.session) ?? one.session;
    return id === one.id && session === one.session ? [] : { old: one.id, id, session };
  });
  await history.query("history/match-reading", { source, earlier, changes });
  await keepFacts(history, source, earlier, sessions);
}

/** Adds pairs among the moments that have none yet: the first of a key with the first, and so on. */
function pairBy(
  pairs: Pairs,
  read: Sighting[],
  stored: Sighting[],
  keyOf: (one: Sighting) => string,
  fits = (_now: Sighting, _then: Sighting) => true,
): void {
  const paired = new Set(pairs.values());
  const free = groupBy(stored.filter((one) => !paired.has(one)).reverse(), keyOf);
  for (const now of read.filter((one) => !pairs.has(one))) {
    const then = free.get(keyOf(now))?.pop();
    if (then && fits(now, then)) pairs.set(now, then);
  }
}

/** For files whose times cannot be trusted: the longest run of moments that both readings have in the same order. */
function pairInOrder(read: Sighting[], stored: Sighting[]): Pairs {
  const keyOf = ({ kind, content }: Sighting) => `${kind} ${content}`;
  // Leaving out what only one side has keeps the comparison quick after a long cut.
  const now = seenBefore(read, stored.map(keyOf), keyOf);
  const keys = new Set(now.map(keyOf));
  const then = stored.filter((one) => keys.has(keyOf(one)));
  const pairs: Pairs = new Map();
  let [atNow, atThen] = [0, 0];
  for (const { added, removed, count } of diffArrays(then.map(keyOf), now.map(keyOf))) {
    for (let step = 0; step < count && !added && !removed; step++) {
      pairs.set(now[atNow + step] as Sighting, then[atThen + step] as Sighting);
    }
    if (!removed) atNow += count;
    if (!added) atThen += count;
  }
  return pairs;
}

/** The moments that may be stored already. A prompt between two new moments is new too, though it was typed before. */
function seenBefore(read: Sighting[], storedKeys: string[], keyOf: (one: Sighting) => string): Sighting[] {
  const known = new Set(storedKeys);
  const runs: Sighting[][] = [[]];
  for (const one of read) {
    if (known.has(keyOf(one))) runs.at(-1)?.push(one);
    else runs.push([]);
  }
  const isOld = (one: Sighting) => one.kind !== "prompt" || keyOf(one) === storedKeys.at(-1);
  return runs.filter((run, index) => index === 0 || run.some(isOld)).flat();
}

/** What the lost lines said of a session, such as its folder, still holds. */
async function keepFacts(history: History, source: number, earlier: number[], renamed: Map<string, string>) {
  const rows = await history.sql<{ source: number; facts: string }>(
    `SELECT source, facts FROM raw.session_facts WHERE source IN (${[source, ...earlier]}) ORDER BY source DESC`,
  );
  const all = rows.map((row) => ({ source: row.source, facts: JSON.parse(row.facts) as SessionFacts }));
  const kept = all
    .filter((row) => row.source === source)
    .map(({ facts }) => {
      const session = renamed.get(facts.id) ?? facts.id;
      const before = all.find((row) => row.source !== source && row.facts.id === session)?.facts;
      const merged = { ...facts, ...before, id: session };
      for (const list of ["aliases", "pullRequests", "plans", "skillsOffered"] as const) {
        merged[list] = [...new Set([...(before?.[list] ?? []), ...facts[list]])];
      }
      return { source, session, facts: JSON.stringify(merged) };
    });
  await history.sql("DELETE FROM raw.session_facts WHERE source = $source", { source });
  await history.insert("raw.session_facts", kept);
}
