import * as z from "zod";

export const lessonsSettings = z.strictObject({
  retireAfterDays: z.number().min(0).default(30),
  retireAfterSessions: z.int().min(0).default(10),
  keepDays: z.number().min(0).default(180),
});
