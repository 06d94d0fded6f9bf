// The lessons of a checkout's team file, as a second index that is joined to the person's own.
import { statSync } from "node:fs";
import { join } from "node:path";
import { memoize } from "es-toolkit";
import { TEAM_FILE } from "../../lessons/team-path.ts";
import { hookFile, readVerified } from "../state/files.ts";
import { versionOf } from "../state/fingerprint.ts";
import { type Index, parseIndex, type Row, type Sections } from "./index-file.ts";
import type { Checkout } from "./stated-lessons.ts";

export type TeamCheckout = Omit<Checkout, "agent"> & { place: { projects: string[] } };

/** The index with the team's lessons in it, or as it is if the checkout has no team file. */
export async function withTeam(checkout: TeamCheckout): Promise<Index> {
  const { store, index, place } = checkout;
  const version = versionOf(join(place.top, TEAM_FILE));
  if (version === "absent" || version === "ENOTDIR") return index;
  // Named by the folder's inode, so that nothing here names a project that the person may later forget.
  const file = hookFile(store, "team", String(statSync(place.top).ino));
  const fingerprint = [index.fingerprint, version, ...place.projects].join(" ");
  const bytes = readVerified(file);
  const previous = bytes && parseIndex(bytes);
  if (previous?.fingerprint === fingerprint) return joined(index, previous);
  const { compileTeam } = await import("./compile-team.ts");
  return joined(index, compileTeam(checkout, { file, fingerprint, previous }));
}

function joined(own: Index, team: Index): Index {
  const offset = own.lessonCount;
  const section = memoize((name: keyof Sections) => {
    if (name === "decided") return own.section(name);
    const theirs: Row[] = team.section(name);
    return [...own.section(name), ...theirs.map((row) => ({ ...row, position: row.position + offset }))];
  });
  return {
    ...own,
    fingerprint: team.fingerprint,
    lessonCount: offset + team.lessonCount,
    teamNews: team.teamNews,
    section: section as Index["section"],
    lesson: (position) => (position < offset ? own.lesson(position) : team.lesson(position - offset)),
  };
}
