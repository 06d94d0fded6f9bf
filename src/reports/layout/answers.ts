import type { Audit, NextAction, Rate, Standing, Theme } from "../../audit/audit.ts";
import { shownId } from "../../lessons/lesson.ts";
import type { GuardName } from "../../policy/guards/names.ts";
import { day } from "../../text/day.ts";
import { fit } from "../../text/fit.ts";
import { plural } from "../../text/plural.ts";
import { type Cell, counted, plain, rounded, whole } from "./table.ts";
import { themeFigure, themeName } from "./themes-section.ts";

/** One of the four questions that the audit opens with. */
export interface Answer {
  question: string;
  sentences: Cell[][];
  /** In place of sentences. `command` takes the step, and may hold an id. */
  steps?: { cells: Cell[]; command: string }[];
}

const QUOTED_CELLS = { first: 72, next: 44, step: 64, briefStep: 34 };
const THEMES_NAMED = 3;

const GUARD_PURPOSES: Partial<Record<GuardName, string>> = {
  "go-gate": "holds edits until you say go",
  "send-gate": "stops pushes and posts that you did not order",
  "delete-guard": "stops deletions that you did not order",
};

/** `brief` is for a small screen: it names one theme, and gives each step about a line. */
export function answersOf(audit: Audit, { brief = false } = {}): Answer[] {
  if (audit.totals.prompts.count === 0) return [];
  return [
    { question: "What do I correct it about?", sentences: themeSentences(audit, brief ? 1 : THEMES_NAMED) },
    { question: "Is it getting better?", sentences: [progressSentence(audit)] },
    { question: "Which model or agent needs most correcting?", sentences: [standingSentence(audit)] },
    {
      question: "What should I do now?",
      sentences: audit.actions.length > 0 ? [] : [[plain(nothingToDo(audit))]],
      steps: audit.actions.map((action) => stepOf(action, brief)),
    },
  ];
}

const timesIn = (times: number, families: number) => `${plural(times, "time")} in ${plural(families, "conversation")}`;

function themeSentences({ themes, withoutTheme, totals, judge }: Audit, named: number): Cell[][] {
  const { pushback, prompts } = totals;
  const [top, ...next] = themes.slice(0, named);
  const name = (theme: Theme) =>
    themeName({ ...theme, title: fit(theme.title, theme === top ? QUOTED_CELLS.first : QUOTED_CELLS.next) });
  const all = counted(pushback, `${whole(pushback.count)} of ${plural(prompts.count, "prompt")}`);
  if (!top) {
    if (pushback.count === 0) return [[plain(`Nothing: none of your ${plural(prompts.count, "prompt")} pushed back.`)]];
    const deeper = judge.compares === "offline" ? " A deep scan reads more closely: toldyou scan --deep" : "";
    return [
      [plain("You pushed back in about "), all, plain(`, and no one thing recurs across conversations.${deeper}`)],
    ];
  }
  const first = [
    plain(top.titledBy === "person" ? "You told it " : ""),
    plain(name(top)),
    plain(top.titledBy === "person" ? " " : ": "),
    themeFigure(top, timesIn(top.prompts, top.families)),
    ...next.flatMap((theme, at) => [
      plain(at === 0 ? ". Next: " : "; "),
      plain(name(theme)),
      plain(" "),
      themeFigure(theme, `(${whole(theme.prompts)})`),
    ]),
    plain("."),
  ];
  const rest =
    withoutTheme.count === 0
      ? [plain(", all within these themes.")]
      : [plain("; "), counted(withoutTheme), plain(` of those ${withoutTheme.count === 1 ? "fits" : "fit"} no theme.`)];
  return pushback.count === 0 ? [first] : [first, [plain("You pushed back in about "), all, ...rest]];
}

const share = (rate: Rate) => counted(rate, `${rounded(rate.per100 ?? 0)}%`);

function progressSentence({ progress, judge }: Audit): Cell[] {
  if (!progress?.enough) return [plain("Cannot tell yet: there are too few conversations to compare.")];
  const { before, after, at, change } = progress;
  const [verdict, verb] = {
    down: ["Yes", "went down"],
    up: ["No", "went up"],
    "cannot tell": ["Cannot tell", "went"],
  }[change];
  return [
    plain(`${verdict}: pushback ${verb} from `),
    share(before),
    plain(" of prompts to "),
    share(after),
    plain(` since ${day(at)}${change === "cannot tell" ? ", which may be chance" : ""}.${judgeNote(judge)}`),
  ];
}

/** Until a deep scan there is only one judge, and the sections name it. */
function judgeNote({ compares, deepRead }: Audit["judge"]): string {
  if (deepRead === 0) return "";
  return compares === "offline"
    ? " Judged offline, since the deep scan read only a part."
    : " Judged by the deep scan.";
}

function standingSentence({ standings }: Audit): Cell[] {
  const told = standings.find(({ above }) => above.length > 0) ?? standings.find(({ compared }) => compared.length > 1);
  const [top, ...others] = told?.compared ?? [];
  const other = others.find(({ name }) => told?.above.includes(name)) ?? others.at(-1);
  if (!told || !top || !other) return [plain(`Cannot tell: ${whyNotCompared(standings)}.`)];
  if (told.above.length === 0) {
    return [
      plain("Cannot tell: the gap between "),
      ...[plain(`${top.name} (`), share(top.pushback), plain(" pushback) and ")],
      ...[plain(`${other.name} (`), share(other.pushback), plain(") may be chance.")],
    ];
  }
  const isMost = told.above.length === others.length;
  return [
    plain(isMost ? `${top.name}: pushback in ` : `None is clearly worst, but ${top.name} gets pushback in `),
    share(top.pushback),
    plain(" of prompts, against "),
    share(other.pushback),
    plain(` for ${other.name}. Their tasks may have differed.`),
  ];
}

function whyNotCompared(standings: Standing[]): string {
  const several = standings.find(({ used }) => used.length > 1);
  if (!several) {
    const [model, agent] = standings.map(({ used }) => used[0]);
    if (!agent) return "no transcript of these prompts is left";
    return model
      ? `all these prompts went to ${model} in ${agent}`
      : `all these prompts went to ${agent}, whose transcripts name no model`;
  }
  const [only] = several.compared;
  return only
    ? `only ${only.name} has enough conversations to compare`
    : `no ${several.by} has enough conversations to compare`;
}

function stepOf(action: NextAction, brief: boolean): { cells: Cell[]; command: string } {
  const { moments, families } = action;
  if (action.kind === "guard") {
    return {
      cells: [
        plain(
          `Turn on ${action.guard}${brief ? "" : `, which ${GUARD_PURPOSES[action.guard]}`}. It would have stopped `,
        ),
        counted(moments, plural(moments.count, "call")),
        plain(` in ${plural(families, "conversation")} where you raised this.`),
      ],
      command: `toldyou guards enable ${action.guard}`,
    };
  }
  const [verb, came] = action.kind === "lesson" ? ["Accept the lesson", "seen"] : ["Save a command for", "typed"];
  return {
    cells: [
      plain(`${verb} “${fit(action.summary, brief ? QUOTED_CELLS.briefStep : QUOTED_CELLS.step)}”, ${came} `),
      { ...counted(moments, plural(moments.count, "time")), candidate: action.id },
      plain("."),
    ],
    command: `toldyou promote --ids ${shownId(action)}`,
  };
}

function nothingToDo({ themes }: Audit): string {
  return themes.length > 0
    ? "No drafted lesson is waiting. Write one for a theme: toldyou lessons add --from ID"
    : "Nothing yet: no drafted lesson is waiting. Scan again after more conversations.";
}
