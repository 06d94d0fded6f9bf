import { countBy, uniq } from "es-toolkit";
import { DisjointSets } from "../text/disjoint-sets.ts";
import { groupBy } from "../text/group-by.ts";
import { baseName, foldedFolder } from "./folder-name.ts";

/** What is known of the repository that one session ran in. */
export interface Repository {
  /** Its folder's name. */
  name: string;
  root?: string;
  remote?: string;
  /** What the transcript says, where the repository has been renamed or transferred since. */
  formerRemote?: string;
  clone?: string;
  /** Git itself confirmed the root. */
  seen?: boolean;
}

export interface Project {
  /** Its first remote, or else its first folder, or else its name. No two projects share one. */
  key: string;
  /** For showing and typing: its latest name, or its remote or folder where another project has that name too. */
  name: string;
  remotes: string[];
  roots: string[];
  clones: string[];
}

const remotesOf = ({ formerRemote, remote }: Repository) => [formerRemote ?? [], remote ?? []].flat();
const isProven = ({ remote, seen }: Repository) => Boolean(remote || seen);

/** The project of each repository, given oldest first. A name joins only what no remote and no clone identifies. */
export function joinRepositories(repositories: Repository[]): Project[] {
  const sets = new DisjointSets();
  const indexed = repositories.map((repository, index) => ({ ...repository, index }));
  type Indexed = (typeof indexed)[number];
  const groupsOf = (some: Indexed[]) => [...groupBy(some, ({ index }) => sets.find(index)).values()];
  const firstWith = new Map<string, number>();
  function joinBy(id: string, index: number): void {
    if (!firstWith.has(id)) firstWith.set(id, index);
    sets.join(firstWith.get(id) ?? index, index);
  }

  for (const one of indexed) {
    for (const remote of remotesOf(one)) joinBy(`remote ${remote.toLowerCase()}`, one.index);
    if (one.clone) joinBy(`clone ${one.clone}`, one.index);
    if (!one.remote) joinBy(one.root ? `root ${foldedFolder(one.root)}` : `name ${one.name}`, one.index);
  }

  // A session with no remote belongs to the repository at its folder, if there has been only one.
  const sharedRoots = new Set<string | undefined>();
  for (const [root, here] of groupBy(indexed, (one) => one.root)) {
    if (!root) continue;
    const groups = groupsOf(here);
    const remotes = groups.filter((group) => group.some(({ remote }) => remote)).length;
    const clones = groups.filter((group) => group.some(({ clone }) => clone)).length;
    if (remotes > 1 || clones > 1) sharedRoots.add(root);
    else for (const { index } of here) joinBy(`root ${foldedFolder(root)}`, index);
  }

  // The folder is gone, and may have been a clone or worktree of the one known repository of that name.
  const proven = groupsOf(indexed).filter((group) => group.some(isProven));
  const namesakes = groupBy(
    proven.flatMap((group) => {
      const own = group.filter(({ root }) => !sharedRoots.has(root)).map(({ name }) => name);
      const names = uniq([...own, ...group.flatMap(remotesOf).map(baseName)]);
      return names.map((name) => ({ name, isMain: name === shortName(group), index: group[0]?.index ?? 0 }));
    }),
    ({ name }) => name,
  );
  for (const group of groupsOf(indexed).filter((one) => !one.some(isProven))) {
    const [{ name, index }] = group as [Indexed];
    const all = namesakes.get(name) ?? [];
    const [match, another] = all.some(({ isMain }) => isMain) ? all.filter(({ isMain }) => isMain) : all;
    if (match && !another) sets.join(match.index, index);
    else joinBy(`name ${name}`, index);
  }

  const groups = groupsOf(indexed);
  const uses = countBy(groups, (group) => `name ${shortName(group)}`);
  const projects = new Array<Project>(repositories.length);
  for (const group of groups) {
    const project = projectOf(group, uses[`name ${shortName(group)}`] !== 1);
    for (const { index } of group) projects[index] = project;
  }
  return projects;
}

/** A clone can have any folder name, so the remote's name wins. */
function shortName(group: Repository[]): string {
  const remote = group.findLast((one) => one.remote)?.remote;
  return remote ? baseName(remote) : ((group.findLast(({ seen }) => seen) ?? group[0])?.name ?? "");
}

function projectOf(group: Repository[], isNameShared: boolean): Project {
  const remotes = uniq(group.flatMap(remotesOf));
  const roots = uniq(group.flatMap(({ root }) => root ?? []));
  const qualified = group.findLast(({ remote }) => remote)?.remote ?? group.findLast(({ seen }) => seen)?.root;
  const name = (isNameShared && qualified) || shortName(group);
  return {
    key: remotes[0] ?? roots[0] ?? name,
    name,
    remotes,
    roots,
    clones: uniq(group.flatMap(({ clone }) => clone ?? [])),
  };
}
