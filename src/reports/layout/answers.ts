import type { Audit, NextAction, Rate, Standing, Theme } from "../../audit/audit.ts";
import { UNITS } from "../../audit/rate.ts";
import { shownId } from "../../lessons/lesson.ts";
import type { GuardName } from "../../policy/guards/names.ts";
import { day } from "../../text/day.ts";
import { fitWords } from "../../text/fit.ts";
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

/** How many themes are named, and the terminal cells that each quoted text gets. */
interface Room {
  themes: number;
  first: number;
  next: number;
  example: number;
  step: number;
  /** Whether there is room for what the answers can do without. */
  explains: boolean;
}

const FULL: Room = { themes: 3, first: 160, next: 80, example: 140, step: 160, explains: true };
/** At 80 columns, a step then takes two lines. */
const SHORT: Room = { themes: 3, first: 72, next: 44, example: 72, step: 96, explains: false };
/** From the longest wording to the shortest, for a screen to choose from. */
export const ROOMS = [
  FULL,
  { ...SHORT, explains: true },
  SHORT,
  { ...SHORT, next: 30, example: 0 },
  { ...SHORT, themes: 1 },
  { ...SHORT, themes: 1, example: 0, step: 34 },
];

const GUARD_PURPOSES: Partial<Record<GuardName, string>> = {
  "go-gate": "holds edits until you say go",
  "send-gate": "stops unasked pushes and posts",
  "delete-guard": "stops unasked deletions",
};

export function answersOf(audit: Audit, room = FULL): Answer[] {
  if (audit.totals.prompts.count === 0) return [];
  return [
    { question: "What do I correct it about?", sentences: themeSentences(audit, room) },
    { question: "Is it getting better?", sentences: [progressSentence(audit)] },
    { question: "Which model or agent needs most correcting?", sentences: [standingSentence(audit)] },
    {
      question: "What should I do now?",
      sentences: audit.actions.length > 0 ? [] : [[plain(nothingToDo(audit))]],
      steps: audit.actions.map((action) => stepOf(action, room)),
    },
  ];
}

const timesIn = (times: number, families: number) => `${plural(times, "time")} in ${plural(families, "conversation")}`;

function themeSentences({ themes, withoutTheme, totals, judge }: Audit, room: Room): Cell[][] {
  const { pushback, prompts } = totals;
  const [top, ...next] = themes.slice(0, room.themes);
  const name = (theme: Theme) =>
    themeName({ ...theme, title: fitWords(theme.title, theme === top ? room.first : room.next) });
  const all = counted(pushback, `${whole(pushback.count)} of ${plural(prompts.count, "prompt")}`);
  const isMostUnnamed = room.explains && judge.deepRead === 0 && withoutTheme.count * 2 > pushback.count;
  const deeper = (what: string) => (isMostUnnamed ? [[plain(`\`toldyou scan --deep\` can name ${what}.`)]] : []);
  if (!top) {
    if (pushback.count === 0) return [[plain(`Nothing: none of your ${plural(prompts.count, "prompt")} pushed back.`)]];
    return [[plain("You pushed back in about "), all, plain(", and no theme was found.")], ...deeper("them")];
  }
  // A subject's title is general, and says little without an example.
  const example = top.titledBy === "subject" && room.example > 0 && top.quotes[0];
  const first = [
    plain(top.titledBy === "person" ? "You told it " : ""),
    plain(name(top)),
    plain(top.titledBy === "person" ? " or the like " : ": "),
    themeFigure(top, timesIn(top.prompts, top.families)),
    plain(example ? `, as in “${fitWords(example, room.example)}”` : ""),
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
  return pushback.count === 0
    ? [first]
    : [first, [plain("You pushed back in about "), all, ...rest], ...deeper("the rest")];
}

const share = (rate: Rate) => counted(rate, `${rounded(rate.per100 ?? 0)}%`);

const isWorthGiving = ({ of }: Rate) => of >= UNITS.prompt.fewest;

function progressSentence({ progress, judge, totals }: Audit): Cell[] {
  if (!progress || ![progress.before, progress.after].every(isWorthGiving)) {
    return [plain("Cannot tell yet: there are too few prompts to compare.")];
  }
  const { before, after, at, change, enough } = progress;
  const when = totals.first && day(totals.first) === day(at) ? "in the later half" : `since ${day(at)}`;
  const doubt = enough ? ", which may be chance" : ", but in too few conversations to compare";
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
    plain(` ${when}${change === "cannot tell" ? doubt : ""}.${judgeNote(judge)}`),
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
  if (!told || !top || !other) return notCompared(standings);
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

/** The figures that there are, of the two most used. */
function notCompared(standings: Standing[]): Cell[] {
  const [one, other] =
    standings
      .map(({ compared, tooFew }) => [...compared, ...tooFew].filter(({ pushback }) => isWorthGiving(pushback)))
      .find(({ length }) => length > 1) ?? [];
  if (!one || !other) return [plain(`Cannot tell: ${whyNotCompared(standings)}.`)];
  return [
    ...[plain(`Cannot tell: ${one.name} gets `), share(one.pushback), plain(" pushback and ")],
    ...[plain(`${other.name} `), share(other.pushback), plain(", but in too few conversations to compare.")],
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

function stepOf(action: NextAction, room: Room): { cells: Cell[]; command: string } {
  if (action.kind === "hooks") {
    const lessons = plural(action.lessons, "lesson");
    return {
      cells: [plain(`Install the hooks, which give agents your ${lessons}.`)],
      command: "toldyou hooks install",
    };
  }
  const { moments, families } = action;
  if (action.kind === "guard") {
    return {
      cells: [
        plain(`Turn on ${action.guard}, which ${GUARD_PURPOSES[action.guard]}. It would have stopped `),
        counted(moments, plural(moments.count, "call")),
        plain(room.explains ? ` in ${plural(families, "conversation")} where you raised this.` : "."),
      ],
      command: `toldyou guards enable ${action.guard}`,
    };
  }
  const isDraft = action.kind === "lesson";
  // A draft's evidence is not its theme's, which takes in other wordings, so it is not given as "times".
  const [verb, came, unit] = isDraft
    ? ["Review the draft", "from", "example"]
    : ["Save a command for", "typed", "time"];
  return {
    cells: [
      plain(`${verb} “${fitWords(action.summary, room.step)}”, ${came} `),
      { ...counted(moments, plural(moments.count, unit)), candidate: action.id },
      plain("."),
    ],
    command: `toldyou ${isDraft ? "show" : "promote --ids"} ${shownId(action)}`,
  };
}

function nothingToDo({ themes, candidates }: Audit): string {
  if (candidates.length > 0) {
    return `Nothing stands out. To look through ${plural(candidates.length, "less certain draft")}: toldyou review`;
  }
  return themes.length > 0
    ? "No drafted lesson is waiting. To write one, press L on a theme in `toldyou`, or run `toldyou lessons add --from ID`."
    : "Nothing yet: no drafted lesson is waiting. Scan again after more conversations.";
}
