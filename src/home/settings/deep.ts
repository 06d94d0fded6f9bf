import * as z from "zod";

export const deepSettings = z.strictObject({
  /** Follow every scan with a deep scan, as if `--deep` were given. */
  enabled: z.boolean().default(false),
  model: z.string().min(1).default("claude-sonnet-5-6"),
  baseUrl: z.url({ protocol: /^https?$/ }).default("https://api.anthropic.com"),
  maxFamilies: z.int().min(2).default(60),
  maxInputTokens: z.int().min(1).default(100_000),
  maxOutputTokens: z.int().min(1).default(32_000),
});

export type DeepSettings = z.output<typeof deepSettings>;
