import { addWeeks } from "date-fns/addWeeks";
import type { Filter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import type { Audit, Group } from "./audit.ts";
import { estimateRate, per100 } from "./rate.ts";
import { during, type PromptSelector, promptsIn } from "./selector.ts";
import { type Basis, TREND_SLICES } from "./tallies.ts";

/** A chart's point that rests on fewer prompts is mostly noise. */
export const MIN_PROMPTS_DRAWN = 10;

type Dimension = "total" | "week" | "project" | "agent" | "model";
type Tally = Record<"prompts" | "pushback" | "repeats", number>;
type Slice = Record<"slice" | "prompts" | "pushback", number>;
/** The lists come as JSON, which is several times quicker than the driver's conversion. */
type Row = { dimension: Dimension; name: string; families: string; slices: string };

export type Groups = Pick<Audit, "weeks" | "projects" | "agents" | "models"> & { total: Omit<Group, "name"> };

/** Pushback and repeats, in all and by week, project, agent and model. */
export async function readGroups(history: History, filter: Filter, { judged }: Basis): Promise<Groups> {
  const rows = await history.query<Row>("audit/groups", { slices: TREND_SLICES });
  const by = (wanted: Dimension, selectorOf: (name: string) => PromptSelector) =>
    rows
      .filter(({ dimension }) => dimension === wanted)
      .map(({ name, families, slices }) => ({
        name,
        ...ratesOf(JSON.parse(families), JSON.parse(slices), selectorOf(name), judged),
      }));
  const { families = "[]", slices = "[]" } = rows.find(({ dimension }) => dimension === "total") ?? {};
  return {
    total: ratesOf(JSON.parse(families), JSON.parse(slices), promptsIn(filter)),
    weeks: by("week", (monday) => promptsIn(during(filter, weekOf(monday)))),
    projects: by("project", (project) => promptsIn(filter, { project })),
    agents: by("agent", (agent) => promptsIn(filter, { agent })),
    models: by("model", (model) => promptsIn(filter, { model })),
  };
}

/** The start of a local day, from its name. */
export function startOfDay(day: string): Date {
  return new Date(`${day}T00:00`);
}

function weekOf(monday: string): Filter {
  return { since: startOfDay(monday).toISOString(), until: addWeeks(startOfDay(monday), 1).toISOString() };
}

function ratesOf(
  families: Tally[],
  slices: Slice[],
  open: PromptSelector,
  judged: Basis["judged"] = {},
): Omit<Group, "name"> {
  const exposures = (counted: keyof Tally) =>
    families.map((family) => ({ opportunities: family.prompts, recurrences: family[counted] }));
  const pushback = estimateRate(exposures("pushback"), { ...open, ...judged, pushback: true });
  return {
    families: families.length,
    prompts: { count: pushback.of, open },
    pushback,
    repeats: estimateRate(exposures("repeats"), { ...open, ...judged, repeat: true }),
    trend: Array.from({ length: TREND_SLICES }, (_, index) => {
      const found = slices.find(({ slice }) => slice === index);
      return found && found.prompts >= MIN_PROMPTS_DRAWN ? per100(found.pushback / found.prompts) : null;
    }),
  };
}
