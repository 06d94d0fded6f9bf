import { MODEL_VERSIONS } from "../model/versions.ts";
import { shortId } from "../text/short-id.ts";
import type { History } from "./history.ts";
import { readMeta, writeMeta } from "./meta.ts";

/** What a row belongs to, and goes with when that is forgotten. */
export type Owner =
  /** These columns hold a moment's, a session's or a source's id. */
  | { per: "moment" | "session" | "source"; columns: string[] }
  /** One sighting of a moment: the columns `source` and `id`. */
  | { per: "sighting" }
  /** A folder that a session ran in: the column `folder`. */
  | { per: "folder" }
  /** Worked out across the history, so any row may quote any session. */
  | { per: "history" }
  /** Holds only hashes and versions. */
  | { per: "nothing" };

export interface Table {
  /** In the schema `raw`. */
  name: string;
  /** Of a stored table: the migration that last changed it. Of a derived one: raise it whenever its rows would differ. */
  version: number;
  /** The versions of the learnt models that its rows come from. */
  models?: string[];
  owner: Owner;
  /** A derived table's columns. It needs no migration, because a scan can fill it again from the stored ones. */
  derived?: string;
}

const per = (kind: "moment" | "session" | "source", ...columns: string[]): Owner => ({ per: kind, columns });

/** Every table of the history. */
export const TABLES: Table[] = [
  { name: "meta", version: 1, owner: { per: "nothing" } },
  { name: "forgotten", version: 2, owner: { per: "nothing" } },
  { name: "forgotten_moments", version: 1, owner: { per: "nothing" } },
  { name: "sources", version: 2, owner: per("source", "id") },
  { name: "broken_lines", version: 1, owner: per("source", "source") },
  { name: "session_facts", version: 1, owner: per("session", "session") },
  { name: "moments", version: 2, owner: { per: "sighting" } },
  { name: "renamed_moments", version: 2, owner: per("moment", "id") },
  { name: "checkouts", version: 1, owner: { per: "folder" } },
  { name: "session_checkouts", version: 2, owner: per("session", "session") },
  // The sessions that were loaded, and wait to be worked out.
  { name: "changed_sessions", version: 1, owner: per("session", "session"), derived: "session VARCHAR NOT NULL" },
  // `facts` is what projects and families are worked out from. `revision` changes whenever the session's moments do.
  {
    name: "sessions",
    version: 3,
    owner: per("session", "id"),
    derived: `id VARCHAR NOT NULL, agent VARCHAR NOT NULL, mode VARCHAR NOT NULL, project VARCHAR NOT NULL,
      family VARCHAR NOT NULL, parent VARCHAR, cwd VARCHAR, branch VARCHAR, file VARCHAR NOT NULL,
      started TIMESTAMPTZ NOT NULL, ended TIMESTAMPTZ NOT NULL, prompts INTEGER NOT NULL,
      skills_offered VARCHAR[] NOT NULL, project_key VARCHAR NOT NULL, facts VARCHAR NOT NULL, revision VARCHAR NOT NULL`,
  },
  // Pairs of sessions that hold the same moments. `moments` leaves out usage and machine text.
  {
    name: "copies",
    version: 1,
    owner: per("session", "session", "other"),
    derived: "session VARCHAR NOT NULL, other VARCHAR NOT NULL, moments INTEGER NOT NULL",
  },
  {
    name: "projects",
    version: 2,
    owner: { per: "history" },
    derived: `key VARCHAR NOT NULL, name VARCHAR NOT NULL, remotes VARCHAR[] NOT NULL, roots VARCHAR[] NOT NULL,
      clones VARCHAR[] NOT NULL, position INTEGER NOT NULL`,
  },
  {
    name: "links",
    version: 1,
    owner: per("session", "session", "other"),
    derived: "session VARCHAR NOT NULL, other VARCHAR NOT NULL, reason VARCHAR NOT NULL, detail VARCHAR",
  },
  {
    name: "verdicts",
    version: 1,
    models: [MODEL_VERSIONS.pushback],
    owner: per("session", "session"),
    derived: `prompt VARCHAR NOT NULL, session VARCHAR NOT NULL, verdict VARCHAR NOT NULL, score DOUBLE NOT NULL,
      repeat BOOLEAN NOT NULL, cues VARCHAR[] NOT NULL`,
  },
  // A session's prompts with their sentences, as JSON: PromptSignals[].
  {
    name: "sentences",
    version: 1,
    models: [MODEL_VERSIONS.instructions],
    owner: per("session", "session"),
    derived: "session VARCHAR NOT NULL, prompts VARCHAR NOT NULL",
  },
  // The prompts that could be saved as a command, so that finding them again does not read all stored text.
  {
    name: "requests",
    version: 1,
    owner: per("session", "session"),
    derived: `session VARCHAR NOT NULL, id VARCHAR NOT NULL, time TIMESTAMPTZ NOT NULL, text VARCHAR NOT NULL,
      opening VARCHAR NOT NULL, closing VARCHAR NOT NULL`,
  },
  // A session's failed commands, as JSON: Failure[]. `others` are the ids of its other failed calls.
  {
    name: "failures",
    version: 2,
    models: [MODEL_VERSIONS.failures],
    owner: per("session", "session"),
    derived: "session VARCHAR NOT NULL, failures VARCHAR NOT NULL, others VARCHAR[] NOT NULL",
  },
  // The messages that hold a #lesson tag.
  {
    name: "tags",
    version: 1,
    owner: per("session", "session"),
    derived:
      "session VARCHAR NOT NULL, id VARCHAR NOT NULL, time BIGINT NOT NULL, position BIGINT NOT NULL, text VARCHAR NOT NULL",
  },
  {
    name: "relabels",
    version: 1,
    owner: per("moment", "prompt"),
    derived: "prompt VARCHAR NOT NULL, verdict VARCHAR NOT NULL, repeat BOOLEAN NOT NULL",
  },
  // What a deep scan's model made of each moment, from the replies in deep/. A bare order is read but not sent.
  {
    name: "readings",
    version: 1,
    owner: per("moment", "moment"),
    derived:
      "moment VARCHAR NOT NULL, verdict VARCHAR NOT NULL, repeat BOOLEAN NOT NULL, sent BOOLEAN NOT NULL, topic VARCHAR",
  },
  // Mining's results, one JSON document to a name. Compressed, all would be unpacked to read one.
  {
    name: "findings",
    version: 7,
    models: Object.values(MODEL_VERSIONS),
    owner: { per: "history" },
    derived: "name VARCHAR NOT NULL, body VARCHAR NOT NULL USING COMPRESSION uncompressed",
  },
];

export const DERIVED_TABLES = TABLES.filter(({ derived }) => derived);

/** Creates the derived tables anew if any is missing or of another version, since each builds on those before it. */
export async function resetOutdatedTables(history: History): Promise<void> {
  const versions = shortId(JSON.stringify(DERIVED_TABLES));
  if ((await readMeta(history, "tables")) === versions) return;
  await history.sql(
    DERIVED_TABLES.map(({ name, derived }) => `CREATE OR REPLACE TABLE raw.${name} (${derived})`).join(";"),
  );
  await markAllChanged(history);
  await writeMeta(history, "tables", versions);
}

/** Empties all that is derived, for the next scan to work out again from the stored rows. */
export async function clearDerived(history: History): Promise<void> {
  await history.sql(DERIVED_TABLES.map(({ name }) => `DELETE FROM raw.${name}`).join(";"));
  await markAllChanged(history);
}

async function markAllChanged(history: History): Promise<void> {
  await history.sql(`INSERT INTO raw.changed_sessions SELECT DISTINCT session FROM raw.session_facts;
    DELETE FROM raw.meta WHERE name IN ('derived', 'relabels')`);
}

/** Deletes what was derived from the sessions in the temporary table `touched`. */
export async function clearDerivedOfTouched(history: History): Promise<void> {
  const deletions = DERIVED_TABLES.flatMap(({ name, owner }) =>
    owner.per === "session" ? `DELETE FROM raw.${name} WHERE ${owner.columns[0]} IN (FROM touched)` : [],
  );
  await history.sql(deletions.join(";"));
}
