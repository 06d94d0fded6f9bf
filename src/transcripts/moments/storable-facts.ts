import { storable } from "../../text/clip.ts";
import type { SessionFacts } from "./transcript.ts";

const FACT_CHARS = 1000;

/** A file can hold any type in any field, and one stored fact that is not text would fail every later scan. */
export function storableFact(value: unknown): string | undefined {
  return typeof value === "string" && value ? storable(value, FACT_CHARS, 0) : undefined;
}

/** A session's facts as they may be stored: text, redacted and bounded. */
export function storableFacts({ id, agent, mode, parent, aliases, plans, ...given }: SessionFacts): SessionFacts {
  const list = (values: string[]) => [...new Set(values)].flatMap((value) => storableFact(value) ?? []);
  const idOf = (value: unknown) => String(value).slice(0, FACT_CHARS).toWellFormed();
  return {
    id: idOf(id),
    agent,
    mode,
    form: given.form,
    unnamed: given.unnamed,
    sdk: given.sdk,
    cwd: storableFact(given.cwd),
    folderSlug: storableFact(given.folderSlug),
    folderHash: storableFact(given.folderHash),
    root: storableFact(given.root),
    remote: storableFact(given.remote),
    branch: storableFact(given.branch),
    parent: parent && { id: idOf(parent.id), reason: parent.reason },
    aliases,
    pullRequests: list(given.pullRequests),
    plans,
    skillsOffered: list(given.skillsOffered),
  };
}
