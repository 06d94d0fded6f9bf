import type { Mistake } from "./group.ts";

/** Where a mistake's lesson would apply. Null means everywhere. */
export interface Reach {
  project: string | null;
  agent: string | null;
}

/** An agent is named only when the cause is its own; that one agent happened to make the mistake is not enough. */
export function reachOf({ slips, cause }: Mistake): Reach {
  const { project, agent } = slips[0].failure.call;
  return {
    project: slips.every(({ failure }) => failure.call.project === project) ? project : null,
    agent: cause.sharing.every((facets) => facets.includes("agent")) ? agent : null,
  };
}
