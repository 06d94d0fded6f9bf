import chalk from "chalk";
import type { Link } from "../../history/families/session.ts";
import type { History } from "../../history/history.ts";
import type { Prompt } from "../../history/moments.ts";
import { dayAndTime } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { labelled } from "../labelled.ts";
import type { Shown } from "./shown.ts";

type SessionRow = Record<"id" | "agent" | "mode" | "project" | "family" | "file" | "started" | "ended", string> & {
  cwd: string | null;
  branch: string | null;
  prompts: number;
};

const LINK_WORDING: Record<Link["reason"], string> = {
  "copied history": "copied history from",
  fork: "is a fork of",
  subagent: "is a sub-agent of",
  plan: "carries out the plan of",
  "pull request": "is on the same pull request as",
  ticket: "is on the same ticket as",
  branch: "is on the same branch as",
};

export async function showSession(history: History, id: string, columns: number): Promise<Shown> {
  const [session] = (await history.query<SessionRow>("show/sessions", { id })) as [SessionRow];
  const links = await history.query<Link>("show/links", { id });
  const prompts = await history.query<Prompt>("show/verdicts", { id });
  const fields = [
    ["agent", `${session.agent}, ${session.mode}`],
    ["project", session.project],
    ["folder", session.cwd],
    ["branch", session.branch],
    ["time", `${dayAndTime(session.started)} to ${dayAndTime(session.ended)}`],
    ["conversation", session.family],
  ] as const;
  const promptLines = prompts.map(
    ({ id: prompt, verdict, text }) =>
      `${chalk.dim(prompt.slice(0, 8))}  ${chalk.magenta((verdict === "none" ? "" : verdict).padEnd(11))}${fit(text, columns - 21)}`,
  );
  return {
    json: { is: "session", ...session, links, prompts },
    lines: [
      chalk.bold(oneLine(`Session ${id}`)),
      oneLine(session.file),
      ...fields.flatMap(([name, value]) => (value ? labelled(name, oneLine(value), columns) : [])),
      ...linkLines(links),
      "",
      chalk.bold(plural(prompts.length, "prompt")),
      ...promptLines,
    ],
  };
}

export async function showFamily(history: History, id: string): Promise<Shown> {
  const sessions = await history.query<SessionRow>("show/sessions", { id });
  const links = await history.query<Link>("show/links", { id });
  const sessionLines = sessions.flatMap((session) => [
    oneLine(session.id),
    `  ${chalk.dim(oneLine(`${dayAndTime(session.started)}, ${session.project}, ${session.agent}, ${session.mode}, ${plural(session.prompts, "prompt")}`))}`,
  ]);
  return {
    json: { is: "family", id, sessions, links },
    lines: [
      chalk.bold(`Conversation ${id}, ${plural(sessions.length, "session")}`),
      ...sessionLines,
      ...linkLines(links),
    ],
  };
}

function linkLines(links: Link[]): string[] {
  const lines = links.flatMap(({ session, other, reason, detail }) => [
    oneLine(session),
    `  ${oneLine(`${LINK_WORDING[reason]} ${other}${detail ? ` (${detail})` : ""}`)}`,
  ]);
  return lines.length > 0 ? ["", chalk.bold("Links"), ...lines] : [];
}
