import { DisjointSets } from "../../text/disjoint-sets.ts";
import { shortId } from "../../text/short-id.ts";
import type { Link, Session } from "./session.ts";
import { taskLinks } from "./task-links.ts";

/** Task links are guesses, and a chain of them must not swallow a project. */
const MAX_CONVERSATIONS_PER_TASK = 8;

/** Joins sessions, given in the order of their start, into families. A family is named after its first session. */
export function joinFamilies(sessions: Session[], copies: Link[]): { familyOf: Map<string, string>; links: Link[] } {
  const order = new Map<string, number>();
  for (const [index, { id, aliases }] of sessions.entries())
    for (const name of [id, ...aliases]) order.set(name, index);
  // Two children of a parent whose transcript is gone are still one family.
  const indexOf = (id: string) => order.get(id) ?? order.set(id, order.size + sessions.length).get(id) ?? 0;

  const sets = new DisjointSets();
  const parents = sessions.flatMap(({ id, parent }): Link[] => {
    if (!parent) return [];
    const other = sessions[indexOf(parent.id)]?.id ?? parent.id;
    return other === id ? [] : [{ session: id, other, reason: parent.reason }];
  });
  const links = [...parents, ...copies];
  for (const { session, other } of links) sets.join(indexOf(session), indexOf(other));

  const conversations = new Map<number, number>();
  for (const link of taskLinks(sessions)) {
    const [a, b] = [sets.find(indexOf(link.session)), sets.find(indexOf(link.other))];
    const size = (conversations.get(a) ?? 1) + (conversations.get(b) ?? 1);
    if (size > MAX_CONVERSATIONS_PER_TASK || !sets.join(a, b)) continue;
    conversations.set(sets.find(a), size);
    links.push(link.reason === "plan" ? { ...link, detail: undefined } : link);
  }

  const familyOf = new Map(
    sessions.map(({ id }, index) => [id, `f${shortId(sessions[sets.find(index)]?.id ?? id).slice(0, 11)}`]),
  );
  return { familyOf, links };
}
