import { memoize } from "es-toolkit";
import type { Audit } from "../../audit/audit.ts";
import { candidateReader, type Listed, listedMoment, listedPrompt, momentsOf } from "../../audit/list-figure.ts";
import { ANY_REQUEST } from "../../audit/requests.ts";
import { selectPrompts } from "../../audit/select-prompts.ts";
import { type Figure, NO_THEME, type Selector } from "../../audit/selector.ts";
import { commandOf } from "../../audit/selector-command.ts";
import type { History, Parameters } from "../../history/history.ts";
import { findMoments, listPrompts } from "../../history/moments.ts";
import type { Store } from "../../home/home.ts";
import { shownId } from "../../lessons/lesson.ts";
import { day } from "../../text/day.ts";
import { maskPrivate } from "../../text/mask-private.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { type Quoter, quoterOf } from "./quotes.ts";

const MOMENTS_PER_FIGURE = 100;
const QUOTES_PER_FINDING = 3;
const EXCERPT_CHARS = 280;
// Masking sees this much beyond the cut, so that the cut never leaves half of an address.
const MARGIN_CHARS = 200;

/** Numbers the figures of a page as it is drawn, and then gathers what each of them opens to. */
export function figureBook(userHome: string | undefined, showsIds: boolean) {
  const entries: (Figure & { title: string })[] = [];
  const mask = memoize((text: string) => maskPrivate(text, userHome));

  function excerptOf({ id, at, project, label, text }: Listed) {
    const masked = oneLine(mask(text.slice(0, EXCERPT_CHARS + MARGIN_CHARS)));
    return {
      id: showsIds ? shownId({ id }) : "",
      day: day(at),
      project: oneLine(mask(project)),
      label: label.replace("+", ", repeated"),
      text: masked.length > EXCERPT_CHARS ? `${masked.slice(0, EXCERPT_CHARS)}…` : masked,
    };
  }

  /** What the page's script reads. `lists` has the moments of each figure, under the keys that they are stored by. */
  function pageData(lists: [key: string, moment: Listed][][]) {
    return {
      figures: entries.map(({ title, count, open }, index) => ({
        title: oneLine(title),
        count,
        command: showsIds || !needsId(open) ? oneLine(mask(commandOf(open))) : "",
        ids: (lists[index] ?? []).map(([key]) => key),
      })),
      moments: Object.fromEntries(Array.from(new Map(lists.flat()), ([key, moment]) => [key, excerptOf(moment)])),
    };
  }

  return {
    add: (figure: Figure, title: string) => entries.push({ ...figure, title }) - 1,

    bare: () => pageData([]),

    /** A few sentences for each finding, and nothing for the figures that only count. */
    async withQuotes(history: History, store: Store, audit: Audit) {
      const quoters = entries.map(({ open }) => quoterOf(audit, open));
      const findings = entries.map((figure, index) => (quoters[index] ? figure : { ...figure, count: 0 }));
      const lists = await gather(remembering(history), store, findings);
      return pageData(
        lists.map((moments, index) => quoted(moments, quoters[index]).map((one, at) => [`${index}.${at}`, one])),
      );
    },

    async withMoments(history: History, store: Store) {
      const lists = await gather(remembering(history), store, entries);
      return pageData(lists.map((moments) => moments.map((moment) => [moment.id, moment])));
    },
  };
}

function needsId(selector: Selector): boolean {
  if (selector.list !== "prompts") return selector.list === "evidence" || selector.list === "recurrences";
  const { request = ANY_REQUEST, theme = NO_THEME } = selector;
  return request !== ANY_REQUEST || theme !== NO_THEME;
}

function quoted(moments: Listed[], quote: Quoter | undefined): Listed[] {
  const quotes: Listed[] = [];
  for (const moment of moments) {
    const text = moment.kind === "prompt" ? quote?.(moment) : undefined;
    if (text && quotes.push({ ...moment, text }) === QUOTES_PER_FINDING) break;
  }
  return quotes;
}

/** Each figure's latest moments, newest first. */
async function gather(history: History, store: Store, figures: Figure[]): Promise<Listed[][]> {
  const prompts = await listPrompts(history);
  const candidates = candidateReader(history, store);
  const lists: string[][] = [];
  for (const { count, open } of figures) {
    const found =
      count === 0
        ? []
        : await (open.list === "prompts"
            ? selectPrompts(history, prompts, open)
            : momentsOf(history, candidates, open));
    lists.push(
      found
        .slice(-MOMENTS_PER_FIGURE)
        .map(({ id }) => id)
        .reverse(),
    );
  }
  const wanted = new Set(lists.flat());
  const typed = prompts
    .filter(({ id }) => wanted.delete(id))
    .map((prompt) => ({ ...listedPrompt(prompt), pasted: prompt.pasted }));
  const others = (await findMoments(history, [...wanted])).map(listedMoment);
  const byId = new Map([...typed, ...others].map((moment) => [moment.id, moment]));
  return lists.map((ids) => ids.flatMap((id) => byId.get(id) ?? []));
}

/** Caches queries, because many figures filter the rows of the same one. */
function remembering(history: History): History {
  const answers = new Map<string, Promise<unknown[]>>();
  return {
    ...history,
    query<Row>(name: string, parameters?: Parameters) {
      const key = JSON.stringify([name, parameters]);
      const answer = answers.get(key) ?? history.query(name, parameters);
      answers.set(key, answer);
      return answer as Promise<Row[]>;
    },
  };
}
