import { existsSync } from "node:fs";
import { isAbsolute, join, resolve } from "node:path";
import type { Host, Store } from "../home/home.ts";
import { findProject } from "../projects/find-project.ts";
import { baseName, remoteName } from "../projects/folder-name.ts";
import type { Scope } from "./scope.ts";

/** Turns what a person typed for a project into its name and keys: a name, a folder, or a remote in any spelling. */
export function scopeFinder(_store: Store, { cwd, userHome }: Pick<Host, "cwd" | "userHome">) {
  function find({ name, keys }: Scope): Scope {
    if (keys.length > 0) return { name, keys };
    const remote = /^(?:\w+:\/\/|git@)/.test(name) && remoteName(name);
    if (remote) return { name: baseName(remote), keys: [remote] };
    const folder = resolve(cwd, /^~(?:$|[\\/])/.test(name) ? join(userHome, name.slice(1)) : name);
    if (!(isAbsolute(name) || /^[.~]/.test(name)) || !existsSync(folder)) return { name, keys };
    const { ids } = findProject(folder);
    return { name: ids[0] ?? name, keys: ids.filter((id) => id.includes("/")) };
  }
  return (scopes: Scope[]) => ({ scopes: scopes.map(find), faults: [] });
}
