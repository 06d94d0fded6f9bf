import { z } from "zod";

export const auditSettings = z.strictObject({});
