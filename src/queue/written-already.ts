import { existsSync } from "node:fs";
import { uniqBy } from "es-toolkit";
import type { History } from "../history/history.ts";
import { instructionFiles } from "../lessons/files/instruction-files.ts";
import { ruleMatcher } from "../lessons/repeats.ts";
import type { Candidate } from "../mining/candidate.ts";
import { findProject } from "../projects/find-project.ts";
import { stem, words } from "../text/tokens.ts";

/** The matcher is slow, so it is asked only about statements that hold this share of a rule's words. */
const LEAST_SHARED = 0.4;

/** The ids of the candidates that an instruction file of their project, or a personal one, states today. */
export async function findWritten(history: History, candidates: Candidate[]): Promise<Set<string>> {
  const evidence = uniqBy(
    candidates.flatMap((candidate) => candidate.evidence),
    ({ session }) => session,
  );
  const folders = await history.query<{ id: string; cwd: string }>("instructions/folders", {
    ids: evidence.map(({ session }) => session),
  });
  const sessions = evidence.map(({ session, project, agent, file }) => {
    const cwd = folders.find(({ id }) => id === session)?.cwd;
    return { project, agent, transcript: file, top: cwd && existsSync(cwd) ? findProject(cwd).top : undefined };
  });
  const statements = instructionFiles(sessions)
    .filter(({ kind }) => kind !== "command")
    .flatMap(({ statements, projects }) =>
      statements.map(({ text }) => ({ text, projects, stems: new Set(words(text).map(stem)) })),
    );
  const isWritten = ({ summary, projects }: Candidate) => {
    const wanted = words(summary).map(stem);
    return statements.some(
      (statement) =>
        (statement.projects.length === 0 || statement.projects.some((project) => projects.includes(project))) &&
        wanted.filter((word) => statement.stems.has(word)).length >= LEAST_SHARED * wanted.length &&
        ruleMatcher().restates(statement.text, [summary]).same === "sure",
    );
  };
  return new Set(candidates.filter(isWritten).map(({ id }) => id));
}
