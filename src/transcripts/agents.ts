import type { Reader } from "./reader.ts";
import * as registry from "./readers/registry.ts";

export const READERS: Reader[] = Object.values(registry);

export const AGENTS = READERS.map(({ agent }) => agent);

/** The environment variables that move any agent's folders. */
export const FOLDER_OVERRIDES = READERS.flatMap(({ overrides }) => overrides);
