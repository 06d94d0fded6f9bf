import type { History } from "../../history/history.ts";
import type { Finding } from "../draft.ts";

export async function mineTags(_history: History): Promise<Finding> {
  return { drafts: [], dropped: [] };
}
