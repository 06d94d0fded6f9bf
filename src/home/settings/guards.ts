import { z } from "zod";

export const guardsSettings = z.strictObject({});
