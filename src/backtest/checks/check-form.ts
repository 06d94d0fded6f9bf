// Whether an instruction has the form of a check: "run X after changes", "update Y before you commit".
import { sentences } from "../../text/sentences.ts";

export interface CheckForm {
  /** Command lines that it quotes. */
  commands: string[];
  /** Expressions for the jobs that it names in words, such as the tests. */
  jobs: RegExp[];
  /** Whether one of the commands, jobs or files is enough. */
  either: boolean;
  /** The files to update: an expression for their paths, and a glob for when the history shows none. */
  files: { seen: RegExp; glob: string }[];
  /** Globs for the edits that it is about, if it says. */
  when: string[];
  before: ("commit" | "push")[];
  atFinish: boolean;
}

/** What people call a job, and what it is called in a command. */
const JOBS: [RegExp, RegExp][] = [
  [/\b(?:tests?|test suite|specs|pytest|vitest|jest)\b/i, /\b(?:tests?|pytest|vitest|jest|rspec|unittest|phpunit)\b/],
  [
    /\b(?:lint(?:ers?|ing|s)?|eslint|clippy|ruff)\b/i,
    /\b(?:\w*lint|clippy|ruff check|biome check|flake8|rubocop|vet)\b/,
  ],
  [/\b(?:type[ -]?check\w*|tsc|mypy|pyright)\b/i, /\b(?:type-?check|check[:-]types|tsc|mypy|pyright)\b/],
  [/\b(?:(?:re)?build|compile[sr]?)\b/i, /\b(?:build|compile|xcodebuild|assemble\w*)\b/],
  [/\b(?:format(?:ter|ting)?|prettier|fmt)\b/i, /\b(?:format|fmt|prettier|black|gofmt)\b/],
  [/(?<!type[ -])\bchecks\b|\bpre-commit\b/i, /\b(?:check|verify|validate|pre-commit)\b/],
];
const DOCUMENTS: [RegExp, CheckForm["files"][number]][] = [
  [/\breadme\b/i, { seen: /(?:^|\/)readme[^/]*$/i, glob: "README*" }],
  [
    /\bchange ?log\b|\brelease notes\b/i,
    { seen: /(?:^|\/)(?:change_?log|release[_-]?notes)[^/]*$/i, glob: "CHANGELOG*" },
  ],
  [/\b(?:docs?|documentation)\b/i, { seen: /(?:^|\/)(?:docs?(?=\/)|readme[^/]*$)/i, glob: "{docs,README.md}" }],
];

const RUNS =
  /\b(?:(?:re-?)?run(?:ning)?|execute|pass(?:es|ing)?|succeeds?|rebuild)\b|^\W*(?:always )?(?:lint|test|build|format|type-?check)\b/i;
const UPDATES = /\b(?:updat(?:e|ed|ing)|up[ -]to[ -]date|in sync|add (?:an? )?(?:entry|line|note))\b/i;
const FORBIDS = /\b(?:don['’]?t|do not|never|no need|avoid|stop|skip|only|unless)\b/i;
const DOUBLY_NEGATIVE =
  /\b(?:don['’]?t|do not|never) (?:forget|skip|(?:commit|push|finish)\b.*\b(?:without|until|unless))/i;
const GIT_STEP =
  /\b(?:before|prior to|(?:do not|don['’]?t|never)(?= commit| push))\b[^.,;]{0,40}?\b(?:commit|push|PRs?\b|pull request)[^.,;]*|\b(?:each|every) (?:commit|push)/i;
const AT_FINISH =
  /\b(?:after|when(?:ever)?|once|if|with (?:each|every))\b[^.;]{0,50}\b(?:chang|edit|modif|touch|implement|finish|done|complet|add|fix|writ)|\bbefore\b[^.;]{0,40}\b(?:finish|done|complet|hand|stop|claim|report|declar|consider|end|return|say)|\bat the end\b/i;
const OTHER_MOMENT =
  /\b(?:before|after|when(?:ever)?|if|with|to (?!date)\w+|for|from|using|via|instead|in (?!sync))\b/i;
const ALWAYS = /\b(?:always|every time|make sure|ensure|remember|forget|keep|must)\b/i;
const CONDITION = /\b(?:after|when(?:ever)?|if|once)\b[^,;]*?(?=[,;]| (?:re-?)?run | update |$)/i;
const FILE_NAME = /(?<![\w./*-])(?:[\w.*-]+\/)*(?:[\w*-]*\.[a-z]{1,6}\b|[\w.-]+\/\**(?![\w*]))/gi;

export function checkFormOf(text: string): CheckForm | undefined {
  return sentences(text.replace(/,? \(?unless told otherwise\)?| \(?without being reminded\)?/, ""))
    .map(formOf)
    .find(Boolean);
}

function formOf(sentence: string): CheckForm | undefined {
  const prose = sentence.replace(/`[^`]*`/g, "it");
  if (FORBIDS.test(prose) && !DOUBLY_NEGATIVE.test(prose)) return undefined;
  const gitStep = GIT_STEP.exec(sentence.replaceAll("`", ""))?.[0] ?? "";
  const atFinish = AT_FINISH.test(prose) || (!gitStep && ALWAYS.test(prose) && !OTHER_MOMENT.test(prose));
  if (!gitStep && !atFinish) return undefined;

  const condition = CONDITION.exec(sentence)?.[0] ?? "";
  const order = sentence.replace(condition, " ");
  const { toRun, toUpdate } = stepsIn(order);
  const quoted = Array.from(toRun.matchAll(/`([^`]+)`/g), ([, code = ""]) => code);
  const commands = quoted.filter((code) => /^[\w./]/.test(code) && !/^git (?:commit|push)/.test(code));
  const jobs = commands.length === 0 ? namedIn(toRun, JOBS) : [];
  const either =
    /`,? \(?or |\beither\b|\be\.g\.|such as/i.test(order) ||
    (commands.length === 0 && / or (?!push|commit|finish|open|creat)/i.test(order));
  const names = (toUpdate.match(FILE_NAME) ?? []).map((glob) => ({ seen: pathExpression(glob), glob }));
  const files = names.length > 0 ? names : namedIn(toUpdate, DOCUMENTS);
  if (commands.length + jobs.length + files.length === 0) return undefined;
  const before = [
    ...(/commit/i.test(gitStep) ? (["commit"] as const) : []),
    ...(/push|\bPRs?\b|pull request/i.test(gitStep) ? (["push"] as const) : []),
  ];
  const when = (condition.match(FILE_NAME) ?? []).map((name) => (/^\.\w+$/.test(name) ? `*${name}` : name));
  return { commands, jobs, either, files, when, before, atFinish };
}

/** Parts "run the linter, and update the README and the docs" by its verbs. A part with none shares its neighbour's. */
function stepsIn(order: string): { toRun: string; toUpdate: string } {
  const parts = order.match(/(?:`[^`]*`|(?![,;] | (?:and|or|then) ).)+|[,;]| \w+/g) ?? [];
  const verbs = parts.map((part) => (RUNS.test(part) ? "run" : UPDATES.test(part) ? "update" : undefined));
  const partsTo = (verb: string) =>
    parts.filter((_, at) => (verbs.slice(0, at + 1).findLast(Boolean) ?? verbs.find(Boolean)) === verb).join("");
  return { toRun: partsTo("run"), toUpdate: partsTo("update") };
}

function namedIn<Meant>(text: string, table: [RegExp, Meant][]): Meant[] {
  return table
    .filter(([said]) => said.test(text))
    .sort(([one], [other]) => text.search(one) - text.search(other))
    .map(([, meant]) => meant);
}

function pathExpression(name: string): RegExp {
  const literal = name
    .replace(/\/\**$/, "")
    .replaceAll(".", "\\.")
    .replace(/\*+/g, "[^/]*");
  return new RegExp(`(?:^|/)${literal}(?=$|/)`, "i");
}
