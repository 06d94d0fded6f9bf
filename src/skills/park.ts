// Parking is one rename per entry, and what is parked is read from the libraries. So a kill leaves every skill whole
// in one of its two places, and running the command again finishes the job.
import { lstatSync, mkdirSync, renameSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { sortBy, uniq } from "es-toolkit";
import { expandHome } from "../agents/agent.ts";
import { type Host, PRIVATE_FILE, PRIVATE_FOLDER, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { libraryOf, namesIn, realPath } from "../projects/skills.ts";
import { shortId } from "../text/short-id.ts";
import { codeOf, messageOf } from "../text/user-error.ts";
import { findSkills, type Skill } from "./installed.ts";

export interface Move {
  skill: Skill;
  /** Why it stays where it is. */
  refused?: string;
}

const notesFolder = (store: Store) => join(store.state, "skill-libraries");
const noteOf = (store: Store, folder: string) => join(notesFolder(store), shortId(folder));
const exists = (path: string) => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

/** The skills that apply here, and those that are parked anywhere. */
export function allSkills(store: Store, host: Host): Skill[] {
  const noted = namesIn(notesFolder(store)).flatMap((name) => readText(join(notesFolder(store), name)) || []);
  return findSkills(host, noted);
}

/** The skills that a name or a path means. */
export function skillsCalled(typed: string, skills: Skill[], host: Host): Skill[] {
  const named = skills.filter(({ aliases }) => aliases.includes(typed.toLowerCase()));
  // A plugin's skill of the same name is another one.
  const own = named.filter(({ scope }) => scope !== "plugin");
  const files = (own.length > 0 ? own : named).map(({ file }) => file);
  // A link under another name is the same skill.
  if (files.length > 0) return skills.filter(({ file }) => files.includes(file));
  const given = resolve(host.cwd, expandHome(typed, host)).replace(/[/\\]SKILL\.md$/, "");
  const path = realPath(dirname(given)) + given.slice(dirname(given).length);
  return skills.filter((skill) => skill.path === path || skill.parkedPath === path);
}

/** What parking `chosen` would do, in a safe order: links go before what they point to. */
export function planParking(chosen: Skill[], all: Skill[]): Move[] {
  const leadsInto = (target: Skill) => (other: Skill) =>
    other !== target && !other.parked && other.file.startsWith(target.path + sep);
  const ownFault = ({ owner, parkedPath }: Skill) =>
    owner ??
    (exists(parkedPath) ? `an earlier copy is parked in ${parkedPath}; delete or rename one of them` : undefined);
  const moves = chosen.map((skill) => {
    const stays = all.filter(leadsInto(skill)).find((link) => !chosen.includes(link) || ownFault(link));
    return { skill, refused: ownFault(skill) ?? (stays && `${stays.path} links to it, and stays`) };
  });
  return sortBy(moves, [({ skill }) => Number(all.some(leadsInto(skill)))]);
}

export function park(store: Store, moves: Move[]): Move[] {
  const done: Move[] = [];
  for (const move of moves) {
    const { folder, path, parkedPath } = move.skill;
    const stuck = done.find(({ skill, refused }) => refused && skill.file.startsWith(path + sep));
    const refused = move.refused ?? (stuck && `${stuck.skill.path} links to it, and stays`);
    done.push(
      attempt(store, { ...move, refused }, () => {
        // Written first, so that the library is found from any other folder, also after a kill.
        mkdirSync(notesFolder(store), { recursive: true, mode: PRIVATE_FOLDER });
        writeFileSync(noteOf(store, folder), folder, { mode: PRIVATE_FILE });
        mkdirSync(dirname(parkedPath), { recursive: true });
        // A skill that git ignored must not turn up in the next commit.
        if (!exists(join(libraryOf(folder), ".gitignore"))) writeFileSync(join(libraryOf(folder), ".gitignore"), "*\n");
        renameSync(path, parkedPath);
      }),
    );
  }
  return done;
}

/** A parked skill that one of `chosen` links to comes back too, and first. */
export function unpark(store: Store, chosen: Skill[], all: Skill[]): Move[] {
  const isTarget = ({ parked, path, parkedPath }: Skill) =>
    parked &&
    chosen.some((link) => link.path !== path && [path, parkedPath].some((one) => link.file.startsWith(one + sep)));
  return uniq([...all.filter(isTarget), ...chosen]).map((skill) => {
    const { path, parkedPath } = skill;
    const refused = exists(path) ? `${path} is taken; the parked copy stays in ${parkedPath}` : undefined;
    return attempt(store, { skill, refused }, () => {
      mkdirSync(dirname(path), { recursive: true });
      renameSync(parkedPath, path);
    });
  });
}

function attempt(store: Store, move: Move, work: () => void): Move {
  if (move.refused) return move;
  try {
    work();
    return move;
  } catch (error) {
    // A copy would land outside the mounted folder, on a disk that may not outlive a container.
    const isMount = codeOf(error) === "EXDEV";
    return { ...move, refused: isMount ? "its folder is mounted from another disk" : messageOf(error) };
  } finally {
    removeEmptyLibrary(store, move.skill);
  }
}

function removeEmptyLibrary(store: Store, { folder, parkedPath }: Skill): void {
  const library = libraryOf(folder);
  try {
    for (let group = dirname(parkedPath); group !== library; group = dirname(group)) rmdirSync(group);
    if (namesIn(library).some((name) => name !== ".gitignore")) return;
    rmSync(join(library, ".gitignore"), { force: true });
    rmdirSync(library);
    rmSync(noteOf(store, folder), { force: true });
  } catch {
    // It still holds something.
  }
}
