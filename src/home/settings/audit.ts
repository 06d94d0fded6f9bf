import * as z from "zod";

const text = z.string().trim().min(1);
const phrases = z.array(text).min(1);

export const auditSettings = z.strictObject({
  /** A name and its phrases, alone or with the skill that should load when one of them is said. */
  phraseSets: z
    .record(
      text,
      z.union([phrases, z.strictObject({ phrases, skill: text.optional() })], {
        error: 'expected phrases like ["table"], or {"phrases": ["table"], "skill": "tables"}',
      }),
    )
    .default({}),
});

export type AuditSettings = z.output<typeof auditSettings>;
