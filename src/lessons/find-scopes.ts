import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { uniqBy } from "es-toolkit";
import { expandHome } from "../agents/agent.ts";
import type { Host, Store } from "../home/home.ts";
import { findCheckout, findProject } from "../projects/find-project.ts";
import { baseName, normalFolder, remoteName } from "../projects/folder-name.ts";
import { type KnownProject, readProjects } from "../projects/known-projects.ts";
import { isFolder, isProject, isRemote, isSameId, type Scope } from "./scope.ts";

const REMOTE_URL = /^(?:\w+:\/\/|[\w.-]+@[\w.-]+:|[\w-]+\.(?:com|org)\/)|\/.*\.git$/;

const idsOf = ({ key, name, aliases }: KnownProject) => [key, name, ...aliases];
const hasAny = (ids: string[], wanted: string[]) => ids.some((id) => wanted.some((one) => isSameId(id, one)));

/**
 * A stored scope as its project is known today: under its present name, and with every remote and folder that it has
 * had. A scope without keys is from an older journal, or was made before its project was scanned.
 */
export function followScope(scope: Scope, known: KnownProject[]): Scope {
  const project = knownAs(scope, known)[0];
  const keys = [...new Set([...scope.keys, ...(project ? idsOf(project) : [])])].filter((id) => id.includes("/"));
  const name = project?.name ?? scope.name;
  // With no remote and no folder left, only its name can tell the project again.
  const isTraceable = keys.some((key) => isRemote(key) || existsSync(key));
  return { name, keys: isTraceable || keys.length === 0 ? keys : [...keys, baseName(name)] };
}

/** The projects that a scope can mean. A remote says more than a folder, and a folder more than a name. */
function knownAs({ name, keys }: Scope, known: KnownProject[]): KnownProject[] {
  const having = (ids: string[]) => known.filter((project) => hasAny(idsOf(project), ids));
  const named = known.filter((project) => isSameId(project.name, name));
  const choices =
    keys.length === 0
      ? [named.filter((project) => project.name === name), named, having([name])]
      : [
          having(keys.filter(isRemote)),
          having(keys.filter(isFolder)).filter((project) => isProject({ name, keys }, idsOf(project))),
          // A teammate's lesson names a remote, which transcripts do not always record.
          keys.some(isFolder) ? [] : named.filter((project) => !idsOf(project).some(isRemote)),
        ];
  return choices.find((projects) => projects.length > 0) ?? [];
}

/** Turns what a person typed for a project into its name and keys: a name, a folder, or a remote in any spelling. */
export function scopeFinder(store: Store, { cwd, userHome }: Pick<Host, "cwd" | "userHome">) {
  const known = readProjects(store);

  function scopeAt(folder: string): Scope {
    const { ids } = findProject(folder);
    return { name: ids[0] ?? folder, keys: ids.filter((id) => id.includes("/")) };
  }

  /** The scope, or why it is not clear. */
  function find(typed: string): Scope | string {
    const remote = REMOTE_URL.test(typed) && remoteName(typed);
    if (remote) return { name: baseName(remote), keys: [remote] };
    const path = expandHome(typed, { env: {}, userHome });
    const folder = resolve(cwd, path);
    const isPath = isAbsolute(path) || /^\.{1,2}(?:$|[\\/])/.test(path);
    if (isPath && existsSync(folder)) return scopeAt(folder);
    const name = normalFolder(isPath && !isAbsolute(path) ? folder : path);
    const projects = knownAs({ name, keys: [] }, known);
    const isHere = findCheckout(cwd) && hasAny(findProject(cwd).ids, [name]);
    if (isHere && projects.length !== 1) return scopeAt(cwd);
    if (projects.length <= 1) return { name, keys: [] };
    return `scope "${typed}" could be ${projects.map((project) => project.name).join(" or ")}: give one of those`;
  }

  return (given: Scope[]) => {
    const found = given.map((scope) => (scope.keys.length > 0 ? scope : find(scope.name)));
    const scopes = found.flatMap((scope) => (typeof scope === "string" ? [] : followScope(scope, known)));
    return {
      scopes: uniqBy(scopes, ({ name, keys }) => keys.toSorted()[0] ?? name),
      faults: found.filter((scope) => typeof scope === "string"),
    };
  };
}
