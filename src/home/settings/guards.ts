import * as z from "zod";

const name = z.string().trim().min(1);
const enabled = z.boolean().default(false);

export const guardsSettings = z.strictObject({
  sendGate: z.strictObject({ enabled }).prefault({}),
  deleteGuard: z
    .strictObject({
      enabled,
      recentDays: z.number().min(0).default(7),
      protected: z.array(name).default([".git", ".env", ".env.*", ".ssh", "*.pem", "*.key", "*.sqlite", "*.sqlite3"]),
      /** Further temporary or build files, beside the built-in ones. */
      disposable: z.array(name).default([]),
    })
    .prefault({}),
  goGate: z.strictObject({ enabled }).prefault({}),
  skillRouter: z
    .strictObject({
      enabled,
      /** A skill's name or file, and the phrases that call for it. */
      routes: z.record(name, z.array(name)).default({}),
      /** A project, and the skill that must be loaded before any edit in it. */
      required: z.record(name, name).default({}),
    })
    .prefault({}),
  cheapFanout: z
    .strictObject({
      enabled,
      // Claude Code's sub-agent tool takes no other names.
      model: z.enum(["haiku", "sonnet"]).default("haiku"),
      /** Further sub-agent types that only read. */
      readOnlyTypes: z.array(name).default([]),
    })
    .prefault({}),
});

export type GuardsSettings = z.output<typeof guardsSettings>;
