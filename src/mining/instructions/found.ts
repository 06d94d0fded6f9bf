import type { Draft } from "../draft.ts";
import type { Subject } from "./triggers/choose-triggers.ts";
import type { Worded } from "./wording/word-instruction.ts";

/** A draft that has its words and its evidence, but no trigger yet. */
export interface Found extends Subject, Pick<Draft, "kind" | "signature" | "score" | "why" | "exceptions"> {
  worded: Worded;
}
