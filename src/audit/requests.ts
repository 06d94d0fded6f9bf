import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { readKeptTyping } from "../mining/instructions/kept-typing.ts";
import { shortId } from "../text/short-id.ts";
import type { Request } from "./audit.ts";
import { type Figure, promptsIn } from "./selector.ts";

export const ANY_REQUEST = "any";
const ID_CHARS = 6;

/** Something that the person keeps typing, with its prompts in the whole history. */
export interface MinedRequest {
  id: string;
  example: string;
  routine: boolean;
  prompts: string[];
}

type Row = Pick<Request, "families" | "first" | "last"> & { id: string | null; prompts: number };

export async function readMinedRequests(history: History): Promise<MinedRequest[]> {
  const mined = await readKeptTyping(history);
  return mined.map((request) => ({
    ...request,
    id: shortId(request.example, request.prompts[0] ?? "").slice(0, ID_CHARS),
  }));
}

/** The requests that were made in at least two families of the selection, and the prompts that make any request. */
export async function countRequests(
  history: History,
  mined: MinedRequest[],
  filter: Filter,
): Promise<{ requests: Request[]; keptTyping: Figure }> {
  const rows = await history.query<Row>("audit/requests", { requests: mined });
  const byId = new Map(mined.map((request) => [request.id, request]));
  const figure = (request: string, count: number) => ({ count, open: promptsIn(filter, { request }) });
  const requests = rows.flatMap(({ id, prompts, families, first, last }) => {
    const request = byId.get(id ?? "");
    if (!request || families < 2) return [];
    const { example, routine } = request;
    return { id: request.id, example, routine, prompts: figure(request.id, prompts), families, first, last };
  });
  return { requests, keptTyping: figure(ANY_REQUEST, rows.find(({ id }) => id === null)?.prompts ?? 0) };
}
