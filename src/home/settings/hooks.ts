import * as z from "zod";

// Room for the opening lines and one short lesson.
const MIN_BYTES_PER_CALL = 256;
// The clients cut a longer text short.
const MAX_BYTES_PER_CALL = 9_000;

export const hooksSettings = z.strictObject({
  teachLessonTag: z.boolean().default(true),
  backgroundScan: z.boolean().default(true),
  maxLessonsPerCall: z.int().min(0).default(3),
  maxBytesPerCall: z.int().min(MIN_BYTES_PER_CALL).max(MAX_BYTES_PER_CALL).default(4096),
  maxLessonsPerPrompt: z.int().min(0).default(6),
  maxLessonsPerSession: z.int().min(0).default(40),
});

export type HooksSettings = z.output<typeof hooksSettings>;
