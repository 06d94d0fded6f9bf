import { z } from "zod";

export const deepSettings = z.strictObject({});
