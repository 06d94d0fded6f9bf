import { once } from "es-toolkit";
import { type Filter, momentFilter } from "../history/filter.ts";
import type { History } from "../history/history.ts";
import { findMoments, type Located, listPrompts, type Prompt, type StoredMoment } from "../history/moments.ts";
import type { Store } from "../home/home.ts";
import { type Candidate, findCandidate } from "../mining/candidate.ts";
import { selectPrompts } from "./select-prompts.ts";
import type { PromptSelector, Selector } from "./selector.ts";
import { readSkillLoads } from "./skills.ts";
import { readLookups } from "./spend.ts";
import { readStoppedCalls } from "./stopped-calls.ts";

export interface Listed extends Located {
  kind: StoredMoment["kind"];
  /** A prompt's verdict (with + for a repeat), a call's outcome, or else the kind. */
  label: string;
  /** Untrusted text from a transcript. */
  text: string;
}

/** Exactly the moments that a figure counts, oldest first. */
export async function listFigure(history: History, store: Store, selector: Selector): Promise<Listed[]> {
  if (selector.list === "prompts") {
    const prompts = await listPrompts(history, filterOf(selector));
    return (await selectPrompts(history, prompts, selector)).map(listedPrompt);
  }
  const ids = (await momentsOf(history, candidateReader(history, store), selector)).map(({ id }) => id);
  return (await findMoments(history, ids)).map(listedMoment);
}

function filterOf({ since, until, project, agent, model }: Filter): Filter {
  return { since, until, project, agent, model };
}

/** The queue is loaded and built only if a figure needs it, and then once. */
export function candidateReader(history: History, store: Store): () => Promise<Candidate[]> {
  return once(async () => {
    const { candidates, commands } = await (await import("../queue/queue.ts")).readQueue(history, store);
    return [...candidates, ...commands];
  });
}

export async function momentsOf(
  history: History,
  candidates: () => Promise<Candidate[]>,
  selector: Exclude<Selector, PromptSelector>,
): Promise<{ id: string }[]> {
  if ("ids" in selector) return selector.ids.map((id) => ({ id }));
  const { list, name } = selector;
  const filter = filterOf(selector);
  const isNamed = (...names: string[]) => name === undefined || names.includes(name);
  switch (list) {
    case "sessions":
    case "automated":
    case "interrupts":
      return history.query(`audit/list-${list}`, { filter, name });
    case "rejected":
    case "blocked":
      return (await readStoppedCalls(history, filter)).filter(
        (call) => call.outcome === list && isNamed(call.step, call.tool),
      );
    case "skills":
    case "asked-skills":
      return (await readSkillLoads(history, filter)).filter(
        (load) => isNamed(load.name) && (load.asked || list === "skills"),
      );
    case "lookups":
      return (await readLookups(history, filter)).filter(({ model }) => isNamed(model));
    case "commands":
      return (await import("./matching-commands.ts")).readMatchingCommands(history, name ?? "", filter);
    case "evidence":
      return findCandidate(await candidates(), name ?? "").evidence.filter(await momentFilter(history, filter));
  }
}

export function listedPrompt(prompt: Prompt): Listed {
  const label = prompt.verdict === "none" ? "" : `${prompt.verdict}${prompt.repeat ? "+" : ""}`;
  return { ...located(prompt), kind: "prompt", label, text: prompt.text };
}

export function listedMoment(moment: StoredMoment): Listed {
  const { kind, tool, name, paths, text, outcome } = moment;
  const parts = kind === "call" && tool !== "shell" ? [name, ...paths, text] : [text ?? name];
  return { ...located(moment), kind, label: outcome ?? kind, text: parts.filter(Boolean).join(" ") };
}

function located({ id, file, line, agent, session, family, project, at }: Located): Located {
  return { id, file, line, agent, session, family, project, at };
}
