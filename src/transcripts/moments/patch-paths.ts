/** The files that an `apply_patch` text adds, updates, deletes or moves to. */
export function patchPaths(patch: string): string[] {
  const headers = patch.matchAll(/^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm);
  return [...new Set(Array.from(headers, ([, path = ""]) => path.trim()))];
}
