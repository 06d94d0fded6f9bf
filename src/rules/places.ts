import { AGENTS } from "../agents/agents.ts";
import type { Host } from "../home/home.ts";
import type { OtherPlaces } from "../lessons/files/instruction-files.ts";
import { findProject } from "../projects/find-project.ts";

/** The person's own agent folders, and the checkout that they are in. */
export function placesOf(host: Pick<Host, "cwd" | "env" | "userHome">): OtherPlaces {
  const { ids, top } = findProject(host.cwd);
  return {
    homes: AGENTS.map((agent) => ({ agent: agent.name, folder: agent.home(host) })),
    checkouts: [{ project: ids[0] ?? top, top }],
  };
}
