// The hooks load this file, so it imports nothing.

/** One project in which a rule applies. */
export interface Scope {
  /** What people type and see. */
  name: string;
  /**
   * Its key, remotes and folders. Any one identifies it, so a lesson outlives a renamed remote or a moved checkout.
   * Empty for a project that toldyou has not seen, which is then known by its name alone.
   */
  keys: string[];
}

/** The scopes of a rule for the project with this name, or for all projects. */
export function scopesNamed(name: string | null): Scope[] {
  return name === null ? [] : [{ name, keys: [] }];
}

/** Whether a rule applies in the project that goes by these ids. No scope means every project. */
export function inScope(scopes: Scope[], projectIds: string[]): boolean {
  return scopes.length === 0 || scopes.some((scope) => isProject(scope, projectIds));
}

export function isProject({ name, keys }: Scope, projectIds: string[]): boolean {
  const matches = (key: string) => projectIds.some((id) => isSameId(id, key));
  if (keys.some((key) => (isRemote(key) || isClone(key)) && matches(key))) return true;
  // Another repository can be cloned into the same folder. With no remote on either side, a restored backup is likelier.
  const remotes = [keys, projectIds].filter((ids) => ids.some(isRemote)).length;
  if (remotes === 2 || (remotes === 1 && keys.some(isClone) && projectIds.some(isClone))) return false;
  return (keys.length > 0 ? keys : [name]).some(matches);
}

/** Git hosts ignore case, and so do people who type a name. Two folders can differ in case alone. */
export function isSameId(one: string, other: string): boolean {
  return one.startsWith("/") ? one === other : one.toLowerCase() === other.toLowerCase();
}

export function isFolder(id: string): boolean {
  return /^(?:\/|[A-Z]:)/.test(id);
}

export const isRemote = (id: string) => id.includes("/") && !isFolder(id);
const isClone = (id: string) => id.startsWith("/:clone/");

/** The JSON field `scope`: the projects' names, or null for all projects. */
export function scopeNames({ scopes }: { scopes: Scope[] }): string | null {
  return scopes.length > 0 ? scopes.map(({ name }) => name).join(", ") : null;
}

export function describeScope(rule: { scopes: Scope[] }): string {
  return scopeNames(rule) ?? "all projects";
}

/** A rule or lesson as commands print it in JSON. */
export function withScopeNames<Scoped extends { scopes: Scope[] }>(rule: Scoped): Scoped & { scope: string | null } {
  return { ...rule, scope: scopeNames(rule) };
}
