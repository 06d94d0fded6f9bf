import type { Forgotten } from "../../lessons/journal.ts";
import { shortId } from "../../text/short-id.ts";

/** The journal must keep a thing out of later scans without holding its name, so it holds this instead. */
export const disguise = (name: string) => shortId("forgotten", name);

export interface ForgetRules {
  /** Changes whenever the rules do. Empty if there are none. */
  stamp: string;
  beforeMs: number;
  /** Takes a project's id, or one of its folders. */
  hasProject(name: string | undefined): boolean;
  hasSession(id: string | undefined): boolean;
}

export function forgetRules(forgotten: Forgotten[]): ForgetRules {
  const values = (target: Forgotten["target"]) =>
    forgotten.filter((one) => one.target === target).map(({ value }) => value);
  const has = (known: Set<string>) => (name: string | undefined) =>
    known.size > 0 && name !== undefined && known.has(disguise(name));
  return {
    stamp: forgotten.length > 0 ? shortId(JSON.stringify(forgotten)) : "",
    beforeMs: Math.max(0, ...values("before").map(Date.parse)),
    hasProject: has(new Set(values("project"))),
    hasSession: has(new Set(values("session"))),
  };
}
