// A bundle of its own, with intake. A hook loads it only when a team's file or the person's decisions have changed.
import { uniqBy } from "es-toolkit";
import { readDecisions } from "../../lessons/journal.ts";
import { TEAM_FILE } from "../../lessons/team-path.ts";
import { admitted, isInForce, isWaiting, readTeam, wordingOf } from "../../team/team-lessons.ts";
import { shortId } from "../../text/short-id.ts";
import { withDeadline } from "../state/deadline.ts";
import { writeVerified } from "../state/files.ts";
import { indexOf } from "./compile-index.ts";
import { allLessons, type Header, type Index, type IndexedLesson } from "./index-file.ts";
import type { TeamCheckout } from "./team-index.ts";

interface Cache {
  file: string;
  fingerprint: string;
  previous: Index | undefined;
}

type Compiled = { lessons: IndexedLesson[]; teamNews: Header["teamNews"] };

export function compileTeam(checkout: TeamCheckout, { file, fingerprint, previous }: Cache): Index {
  let compiled: Compiled;
  try {
    compiled = trustedLessons(checkout);
  } catch {
    // A merge conflict in the file must not lift a guard. Inodes are reused, so the index may be another checkout's.
    const isSame = previous?.fingerprint.endsWith(` ${checkout.place.projects.join(" ")}`);
    const teamNews = [{ key: shortId(fingerprint.slice(checkout.index.fingerprint.length)), waits: false }];
    compiled = { lessons: previous && isSame ? allLessons(previous) : [], teamNews };
  }
  const { lessons, teamNews } = compiled;
  const [index, bytes] = indexOf({ fingerprint, settings: checkout.index.settings, faults: [], teamNews }, lessons, []);
  try {
    writeVerified(file, bytes);
  } catch {
    // Keeping it only saves time.
  }
  return index;
}

/** Intake runs on no lesson that the person has not trusted: a repository could make it slow, and time the hook out. */
function trustedLessons({ store, host, place }: TeamCheckout): Compiled {
  const team = readTeam(place.top, readDecisions(store));
  if (!team) throw new Error(`${TEAM_FILE} is gone`);
  const through = (state: string) =>
    team.lessons.filter((one) => one.state === state).map((one) => admitted(one, host.userHome));
  const checked = through("trusted");
  try {
    checked.push(...withDeadline(() => through("reworded")));
  } catch {
    // They are left out, and reported.
  }
  const inForce = checked.filter(isInForce);
  const left = team.lessons.filter(
    ({ id, state }) => state !== "yours" && state !== "retired" && !inForce.some((one) => one.id === id),
  );
  const earlier = left.flatMap(({ id, earlier: rule }) => (rule ? { id, ...rule } : []));
  return {
    lessons: uniqBy([...inForce.map(({ id, cleaned }) => ({ id, ...cleaned })), ...earlier], ({ id }) => id),
    teamNews: left.map((one) => ({ key: shortId(team.checkout, one.id, wordingOf(one.rule)), waits: isWaiting(one) })),
  };
}
