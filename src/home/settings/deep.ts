import * as z from "zod";

export const BACKENDS = ["claude", "codex", "gemini", "local", "api"] as const;
export type BackendName = (typeof BACKENDS)[number];

export const deepSettings = z.strictObject({
  /** Follow every scan with a deep scan, as if `--deep` were given. */
  enabled: z.boolean().default(false),
  backend: z.enum(BACKENDS).optional(),
  /** These two belong to `backend`, or to `api` and `local` when that is not set. */
  model: z.string().min(1).optional(),
  baseUrl: z.url({ protocol: /^https?$/ }).optional(),
  /** Null for a model of the API that has no such setting. */
  effort: z.enum(["low", "medium", "high"]).nullable().default("medium"),
  /** The context of a local model. */
  contextTokens: z.int().min(2048).optional(),
  maxFamilies: z.int().min(2).default(60),
  maxInputTokens: z.int().min(1).default(100_000),
  maxOutputTokens: z.int().min(1).default(32_000),
});

export type DeepSettings = z.output<typeof deepSettings>;
