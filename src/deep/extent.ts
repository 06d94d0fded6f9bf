import { sumBy } from "es-toolkit";
import { AGENTS } from "../agents/agents.ts";
import type { BackendName } from "../home/settings/deep.ts";
import { plural } from "../text/plural.ts";
import type { Backend } from "./backends/backend.ts";
import type { Request } from "./request.ts";

/** What goes to whom. */
export interface Extent {
  backend: BackendName;
  recipient: string;
  requests: number;
  prompts: number;
  failures: number;
  families: number;
  estimatedTokens: number;
  /** The agents in it whose maker is not the recipient. */
  otherAgents: string[];
  /** Conversations left for a later deep scan. */
  waitingFamilies: number;
}

type Sized = Pick<Request, "lines" | "tokens">;

/** Of `requests`, which are the first of those `planned`. */
export function extentOf({ name, recipient, makerOf }: Backend, requests: Sized[], planned = requests): Extent {
  const linesOf = (some: Sized[]) => some.flatMap(({ lines }) => lines).filter(({ text }) => text);
  const familiesOf = (some: Sized[]) => new Set(linesOf(some).map(({ family }) => family)).size;
  const lines = linesOf(requests);
  const prompts = lines.filter(({ kind }) => kind === "prompt").length;
  const agents = [...new Set(lines.map(({ agent }) => agent))].sort();
  return {
    ...{ backend: name, recipient, requests: requests.length, prompts, failures: lines.length - prompts },
    families: familiesOf(requests),
    estimatedTokens: sumBy(requests, ({ tokens }) => tokens),
    otherAgents: makerOf ? agents.filter((agent) => agent !== makerOf) : [],
    waitingFamilies: familiesOf(planned.slice(requests.length)),
  };
}

const listed = (items: string[]) => new Intl.ListFormat("en").format(items);

/** Words that can follow "send". */
export function describeExtent({ prompts, failures, families, estimatedTokens, requests, recipient }: Extent): string {
  const kinds = [prompts > 0 && plural(prompts, "prompt"), failures > 0 && plural(failures, "failed command")];
  const moments = listed(kinds.filter((kind) => kind !== false));
  const what = moments
    ? `excerpts of ${moments} from ${plural(families, "conversation")}`
    : "the notes of earlier readings";
  return `${what} (about ${plural(estimatedTokens, "token")}, in ${plural(requests, "request")}) to ${recipient}`;
}

export function describeOtherAgents({ otherAgents }: Extent): string | undefined {
  if (otherAgents.length === 0) return undefined;
  const titles = otherAgents.map((agent) => AGENTS.find(({ name }) => name === agent)?.title ?? agent);
  return `This includes your conversations with ${listed(titles)}, which that company may never have seen.`;
}
