/**
 * What a person's words can signal, with the reason that is shown for it. Every language fills the same cues, so the
 * weights learned on English serve them all. An empty reason is never shown.
 */
export const PERSON_CUES = {
  toldBefore: "says it was said before",
  notAsked: "says it is not what was asked",
  whyYou: "asks why the agent did it",
  meant: "explains what was meant",
  expected: "expected something else",
  why: "asks why",
  doubt: "doubts the work",
  didYou: "checks on what the agent did",
  youDid: "points at what the agent did",
  refusal: "opens with no",
  stop: "says stop or wait",
  but: "objects with but",
  forbids: "says what not to do",
  undo: "asks to undo it",
  remove: "asks to remove something",
  instead: "asks for another way",
  should: "says how it should be",
  redirects: "asks for another way",
  restricts: "narrows what was done",
  adjusts: "asks to adjust the result",
  asserts: "",
  you: "",
  negation: "",
  reminds: "asks about something left out",
  denies: "contradicts",
  dislike: "dislikes the result",
  wrong: "calls it wrong",
  missing: "says something is missing",
  annoyed: "sounds annoyed",
  unconvinced: "disagrees",
  hedge: "hesitates",
  stillBroken: "says it is still broken",
  didNotWork: "says it does not work",
  broken: "says it does not work",
  trouble: "mentions a fault",
  unseen: "does not see the result",
  now: "reports a change for the worse",
  checks: "says that a check fails",
  tried: "reports what happened",
  still: "says still",
  persists: "says nothing has changed",
  recurs: "says it happened again",
  again: "says again",
  approval: "",
  works: "",
  order: "",
  inquiry: "",
  proposes: "",
  relays: "",
  /** A whole sentence that only answers no. */
  declines: "",
  newMind: "",
  /** The rest of the sentence is about what might happen. */
  supposing: "",
  /** Hides the cues inside it, as "no problem" hides "no" and "problem". */
  harmless: "",
} as const;

export const AGENT_CUES = {
  admits: "the agent admits a fault",
  concedes: "the agent concedes the point",
  sees: "the agent sees what is wrong",
  confesses: "the agent admits a fault",
  contrasts: "",
  complies: "the agent changes course",
  reverts: "the agent takes its work back",
  diagnoses: "the agent finds a fault",
  investigates: "the agent looks for a fault",
  retries: "the agent has another go",
  fixes: "the agent makes a fix",
  proceeds: "",
  claimsDone: "",
  explains: "",
} as const;

export type PersonCue = keyof typeof PERSON_CUES;
export type AgentCue = keyof typeof AGENT_CUES;

/** Phrases for each cue, in the notation of phrase-book.ts. */
export interface Language {
  person: Partial<Record<PersonCue, string>>;
  agent: Partial<Record<AgentCue, string>>;
}
