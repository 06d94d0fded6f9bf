import { candidateReader, type Listed, listedMoment, listedPrompt, momentsOf } from "../../audit/list-figure.ts";
import { selectPrompts } from "../../audit/select-prompts.ts";
import type { Figure } from "../../audit/selector.ts";
import { commandOf } from "../../audit/selector-command.ts";
import type { History, Parameters } from "../../history/history.ts";
import { findMoments, listPrompts } from "../../history/moments.ts";
import type { Store } from "../../home/home.ts";
import { shownId } from "../../lessons/lesson.ts";
import { day } from "../../text/day.ts";
import { oneLine } from "../../text/terminal-safe.ts";

const MOMENTS_PER_FIGURE = 100;
const EXCERPT_CHARS = 280;

/** Numbers the figures of a page as it is drawn, and then gathers what each of them opens to. */
export function figureBook() {
  const entries: (Figure & { title: string })[] = [];
  const described = () =>
    entries.map(({ title, count, open }) => ({ title: oneLine(title), count, command: oneLine(commandOf(open)) }));
  return {
    add: (figure: Figure, title: string) => entries.push({ ...figure, title }) - 1,
    bare: () => ({ figures: described(), moments: {} }),
    async withMoments(history: History, store: Store) {
      const { lists, moments } = await gather(remembering(history), store, entries);
      return {
        figures: described().map((figure, index) => ({ ...figure, ids: lists[index] })),
        moments: Object.fromEntries(moments.map((moment) => [moment.id, excerptOf(moment)])),
      };
    },
  };
}

/** The ids of each figure's latest moments, and each of those moments once. */
async function gather(history: History, store: Store, figures: Figure[]) {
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
  const typed = prompts.filter(({ id }) => wanted.delete(id)).map(listedPrompt);
  return { lists, moments: [...typed, ...(await findMoments(history, [...wanted])).map(listedMoment)] };
}

/** Many figures are cut from the rows of one query. */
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

function excerptOf({ id, at, project, label, text }: Listed) {
  const start = oneLine(text.slice(0, EXCERPT_CHARS));
  return {
    id: shownId({ id }),
    day: day(at),
    project: oneLine(project),
    label: label.replace("+", ", repeated"),
    text: text.length > EXCERPT_CHARS ? `${start}…` : start,
  };
}
