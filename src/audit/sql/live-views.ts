// These depend on files beside the database, such as the journal, so they are made for each query that names them.
import type { History } from "../../history/history.ts";
import type { Host, Store } from "../../home/home.ts";
import { scopeNames } from "../../lessons/scope.ts";
import { checkSelect } from "./check-select.ts";

export interface Surroundings {
  store: Store;
  host: Host;
}

interface LiveView {
  columns: string;
  rows(history: History, surroundings: Surroundings): Promise<object[]>;
}

const idsOf = (list: { id: string }[]) => list.map(({ id }) => id);

const RULE_COLUMNS = "type VARCHAR, summary VARCHAR, problem VARCHAR, solution VARCHAR, scope VARCHAR, triggers JSON";

const LIVE_VIEWS: Record<string, LiveView> = {
  lessons: {
    columns: `id VARCHAR, status VARCHAR, ${RULE_COLUMNS}, priority INTEGER, agents VARCHAR[], stacks VARCHAR[],
      origin VARCHAR, version INTEGER, since TIMESTAMPTZ, team VARCHAR, evidence VARCHAR[]`,
    async rows(_, { store, host }) {
      const { lessons } = (await import("../../team/with-team.ts")).readWithTeams(store, host);
      return lessons.map((lesson) => {
        const evidence = [...new Set(lesson.bases.flatMap(({ moments }) => moments))];
        return { ...lesson, scope: scopeNames(lesson), since: lesson.acceptedAt, evidence };
      });
    },
  },
  deliveries: {
    columns: `time TIMESTAMPTZ, lesson VARCHAR, occasion VARCHAR, denied BOOLEAN, agent VARCHAR, session VARCHAR,
      subagent VARCHAR, project VARCHAR`,
    async rows(history, { store }) {
      const sessions = await history.sql<{ id: string; project: string }>("SELECT id, project FROM sessions");
      const projectOf = new Map(sessions.map(({ id, project }) => [id, project]));
      return (await import("../../lessons/deliveries.ts")).readDeliveries(store).map((one) => {
        return { ...one, time: one.at, occasion: one.on, project: projectOf.get(one.session) ?? one.projects[0] };
      });
    },
  },
  candidates: {
    columns: `id VARCHAR, rank INTEGER, kind VARCHAR, ${RULE_COLUMNS}, score DOUBLE, families INTEGER,
      projects VARCHAR[], put_off BOOLEAN, evidence VARCHAR[]`,
    async rows(history, { store }) {
      const { candidates, commands, putOff } = await (await import("../../queue/queue.ts")).readQueue(history, store);
      return [...candidates, ...commands, ...putOff].map((one, index) => {
        return { ...one, rank: index + 1, put_off: putOff.includes(one), evidence: idsOf(one.evidence) };
      });
    },
  },
  themes: {
    columns: `id VARCHAR, title VARCHAR, prompts INTEGER, families INTEGER, pushback INTEGER, first_time TIMESTAMPTZ,
      last_time TIMESTAMPTZ, quotes VARCHAR[], evidence VARCHAR[]`,
    async rows(history) {
      await history.query("audit/select-prompts", { filter: {} });
      const { themes } = await (await import("../themes.ts")).countThemes(history, {});
      return themes.map((one) => ({
        ...one,
        first_time: one.first,
        last_time: one.last,
        evidence: idsOf(one.evidence),
      }));
    },
  },
  rules: {
    columns: `id VARCHAR, file VARCHAR, line INTEGER, text VARCHAR, status VARCHAR, reason VARCHAR, scope VARCHAR,
      since TIMESTAMPTZ, chances INTEGER, broken INTEGER, tokens INTEGER, contradicts VARCHAR[], repeats VARCHAR[],
      evidence VARCHAR[]`,
    async rows(history, { store, host }) {
      const { auditRules } = await import("../../rules/audit-rules.ts");
      const { rules } = await auditRules(history, store, host, { here: true });
      return rules.map((rule) => ({ ...rule, broken: rule.evidence.length, evidence: idsOf(rule.evidence) }));
    },
  },
};

/** Fills those of the views that the query names. For a query that lists the views, the others are made too, empty. */
export async function makeLiveViews(history: History, around: Surroundings, query: string) {
  const { names: named, listsViews: listed } = await checkSelect(history, query);
  const wanted = Object.entries(LIVE_VIEWS).filter(([name]) => listed || named.has(name));
  const filled: object[][] = [];
  for (const [name, { rows }] of wanted) filled.push(named.has(name) ? await rows(history, around) : []);
  for (const [index, [name, { columns }]] of wanted.entries()) {
    await history.sql(`CREATE OR REPLACE TEMP TABLE ${name} (${columns})`);
    await history.insert(`temp.${name}`, filled[index] ?? []);
  }
}
