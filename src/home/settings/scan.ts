import * as z from "zod";

export const scanSettings = z.strictObject({
  autoIntervalHours: z.number().min(0).default(20),
});
