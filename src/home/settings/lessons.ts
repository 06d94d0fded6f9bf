import { z } from "zod";

export const lessonsSettings = z.strictObject({});
