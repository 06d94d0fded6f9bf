import type { History } from "../../history/history.ts";
import type { Finding } from "../draft.ts";

export async function storedDeepDrafts(_history: History): Promise<Finding> {
  return { drafts: [], dropped: [] };
}
