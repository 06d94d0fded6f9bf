// Which of the things that a rule names it bans, and which it asks for. This is grammar, so it is listed and not learnt.
// A wrong ban accuses the agent of hundreds of calls, so a name is banned only where the ban is said right next to it.
import type { Statement } from "../../lessons/files/statements.ts";
import { sentences } from "../../text/sentences.ts";
import { type Name, partsOf, setNamesApart } from "./names.ts";

export interface Ban {
  name: Name;
  /** For a path: what must not be done to it. */
  tools: string[];
  conditional: boolean;
}

export interface RuleReading {
  names: Name[];
  bans: Ban[];
  /** The commands and tools that it tells the agent to use. */
  wanted: Name[];
  /** "Run `make test` before committing". */
  order?: { first: Name[]; before: string[]; conditional: boolean };
  /** Whether it says something that the above do not hold. */
  saysMore: boolean;
  /** Whether it also gives an order that names nothing. */
  ordersUnnamed: boolean;
}

const N = String.raw`⟦\d+⟧`;
const FILLER = `(?:(?:the|a|an|any|raw|bare|plain|direct|standalone|system|global|globally installed|shell|bash|built-in|dedicated|generated|commands?|tools?|like|such as) )*`;
// In "`a` instead of `b` and `c` instead of `d`", the list after the first "instead of" ends at `b`.
const LIST = `${FILLER}(${N}(?:(?:,? (?:or|and|nor) |, | ?/ ?|、|或)${FILLER}${N}(?! (?:instead|rather|(?:is|are) (?!forbidden|banned|prohibited|not allowed))))*)`;
const CLAUSE_START = String.raw`(?<=^\W{0,6}|[,;:(—–→，：；-] ?|\b(?:you|we|agents?|claude|and|but|so|please|always) )`;
const NEVER = `${CLAUSE_START}(?:never(?: ever)?|(?:do|must|should|shall|may) (?:not|never)(?: ever)?|(?:don|mustn|shouldn)['’]?t(?: ever)?|avoid|stop|nunca|não|jamais|niemals|никогда не|не)`;
const RUN = "(?:use|using|run|running|call|calling|invoke|execute|pass|do|uses|usar|ejecutes|rode|используй(?:те)?)";
const CHANGE =
  "(?:(?:hand-)?edit|modify|touch|change|alter|update|overwrite|write(?: to| into)?|create)(?:ing)?|modifying|changing";
const FILE_VERB = `(?:${CHANGE}|read(?:ing)?|open|print|access|commit|delete)`;
const BY_HAND = "(?:manually |directly )?";
const FILES_IN = `(?:(?:the |any )?(?:generated )?(?:files?|anything|code|contents?) (?:in|under|inside|of) )?`;
const pattern = (source: string) => new RegExp(source, "gi");

/** The first group is the verb, and the second the list of names. */
const BANS = [
  pattern(`${NEVER} ${BY_HAND}(${RUN} |)${LIST}`),
  pattern(`${NEVER} ${BY_HAND}(${FILE_VERB}(?:(?:,? or |/|, )${FILE_VERB})*) ${FILES_IN}${LIST}`),
  pattern(String.raw`(?<=^\W{0,6}|[,;:(—–-] ?)(no) ${LIST}`),
  pattern(String.raw`${NEVER} (?:skip|bypass)(?:ping|ing)? (?:[\w-]+ ){1,3}?(with|using|via|by passing) ${LIST}`),
  pattern(
    `^${CLAUSE_START}()${LIST} (?:is|are) (?:strictly )?(?:forbidden|banned|prohibited|not allowed|off[- ]limits)`,
  ),
  pattern(
    `(?:不要|禁止|不得|切勿|不准|严禁|嚴禁|别|勿)(?:直接|手动|手動)?(使用|运行|執行|执行|用|修改|编辑|編輯) ?${LIST}`,
  ),
  pattern(
    `()${LIST} ?[はをの]? ?(?:使わない(?:こと|で)?|使用しない(?:こと)?|使用禁止|禁止|(?:를|을|는|은) 사용하지 (?:마세요|말 것|않는다))`,
  ),
];
const CONTRAST = pattern(
  String.raw`(?:\binstead of|\brather than|(?:[,;(—–-] ?|\band |⟧ )not|(?<=\bprefer\b.{1,80})\bover|而不是|而非|en lugar de|em vez de|statt) ?((?:${RUN}|with|via) |)${LIST}`,
);
const WANTS = pattern(
  String.raw`(?:\b(?:use|using|run|prefer|with|via|through|usa|utilise|verwende)|使用|用|→)(?: only)? ?(?:\w+ \((?=${N}\)))?${LIST}`,
);
const GIVES_ORDER =
  /\b(?:use|run|prefer|always|must|should|install|search|build|test|format|usa|utilise|verwende)\b|用/i;
const ORDERS =
  /\b(?:never|always|must|should|do not|don['’]t|avoid|ensure|make sure|only)\b|^\W*(?:use|run|prefer|keep|add|write|ask|check|update)\b/i;
const ORDER = new RegExp(
  String.raw`\brun ${LIST}(?: and (?:ensure|make sure) (?:it|they) pass(?:es)?)? before (.*)|^\W*before (.*?),? (?:you must |always )*run ${LIST}[.!]?$`,
  "i",
);
const STEPS: [RegExp, string][] = [
  [
    /^(?:(?:every|each|any|a|you|making a|creating a) )?(?:git )?commit(?:s|ting)?(?: (?:any |your )?(?:changes|code))?$/i,
    "git commit",
  ],
  [/^(?:(?:every|each|any|a|you) )?(?:git )?push(?:ing)?$/i, "git push"],
  [/^(?:(?:you )?(?:creat|open|submitt?)(?:e|ing)? )?(?:an?|every|each|any) (?:PR|pull request)$/i, "gh pr create"],
];

const EXCEPTION =
  /\b(?:unless|except|exceptions?|only (?:if|when|for|with|after)|(?:is|are) (?:fine|ok|okay|allowed|acceptable)|if (?:you )?(?:must|need|necessary|possible|available)|(?:when|where|whenever) (?:possible|available)|fall ?back|last resort)\b|除非/i;
const CONDITION = /\b(?:if|when|whenever|while|during|after|before|until|once|on|in|inside|for|outside|without)\b/i;
const CONDITIONAL_TITLE =
  /^\W*(?:if|when|while|during|after|in|on|for)\b(?! (?:this|the) (?:repo|project))|\b(?:only|optional|windows|ci|production|examples?|deprecated)\b/i;
const BANNING_TITLE =
  /^\W*(?:(?:you )?(?:must |should )?(?:never|do not|don['’]?ts?|avoid)(?: ever)?(?: (use|run|edit|modify|touch|do))?(?: (?:this|these|any of these|the following)(?: \w+)?)?|(?:forbidden|banned|prohibited)(?: \w+)?|what not to do|things to avoid)\W*$/i;
const BANNED_COLUMN =
  /^(?:[❌🚫].*|(?:don['’]?t|do not|never|avoid|not|instead of|bad|wrong|banned|forbidden)(?: use| this| run)?)$/iu;
const WANTED_COLUMN = /^(?:✅.*|(?:do|use|prefer|good|right|correct|always)(?: this)?(?: instead)?|instead)$/iu;
const CROSSED_OUT = /^[❌✗✘🚫⛔]\uFE0F?\s*/u;
/** Words beside a ban that take nothing away from it. */
const EMPHASIS = pattern(
  String.raw`\b(?:directly|manually|by hand|ever|at all|anywhere|here|yourself|instead|again|always|etc|commands?|flags?|tools?|files?|folders?|director(?:y|ies)|(?:in|for) (?:this|the|any|all) (?:repo|repository|projects?|codebase|monorepo)|(?:in|via|through|from) (?:the )?(?:bash|shell|terminal)|for (?:anything|everything|any reason)|under any circumstances|to (?:skip|bypass) .*)\b`,
);
const REASON = /\b(?:because|since|as it|as they|which|so that)\b.*/i;
const CLAUSE_END = /[;(—–→。，；（]|[.!:,](?: |$)| -+ |\)/;
/** What a program is for. Naming that purpose does not narrow a ban on the program. */
const PURPOSES: [RegExp, RegExp][] = [
  [
    /^(?:e?grep|find|ack|Grep|Glob)\b/,
    /\b(?:for|to|when) (?:\w+ ){0,2}(?:search|find)\w*(?: (?:for|the|code|codebase|text|files?|contents?))*/gi,
  ],
  [/^(?:cat|head|tail|sed)\b/, /\b(?:for|to|when) (?:read|view)\w*(?: (?:an?|files?))*/gi],
  [
    /^(?:npm|npx|yarn|pnpm|bun|pip3?|poetry|conda)\b/,
    /\b(?:for|as) (?:the |all |our )?(?:python |node )?(?:package|dependenc)\w*(?: (?:manage|operation)\w+)?/gi,
  ],
  [/\b(?:install|add)\b/, /\b(?:for|to|when) (?:install|add)\w*(?: (?:packages|dependencies))?/gi],
  [/test|jest/, /\b(?:for|to|when) (?:run(?:ning)? )?(?:the |all )?test\w*/gi],
];
/** Rules often say these commands in plain words. */
const IN_WORDS: [RegExp, string][] = [
  [/\b(?:git )?force[- ]push(?:ing|es)?\b(?![^`]*`(?:[^`]*`[^`]*`)*[^`]*$)/gi, "`git push --force`"],
  [
    /(?<=\b(?:never|not|n['’]t) )(?:git )?push (?:directly )?to (?:the )?`?(main|master)`?(?: branch)?/gi,
    "`git push origin $1`",
  ],
  [/(?<=\b(?:never|not|n['’]t) )amend(?: (?:a |any )?commits?)?/gi, "`git commit --amend`"],
  [/(?<=\b(?:never|not|n['’]t) )(commit|push)(?= (?:without|unless|until)\b|[.!]?$)/gi, "`git $1`"],
];

export function readRule({ text, under }: Pick<Statement, "text" | "under">): RuleReading {
  const { masked, names } = setNamesApart(
    IN_WORDS.reduce((soFar, [said, code]) => soFar.replace(said, code), asBan(text, under)),
  );
  const listed = (list = "") => Array.from(list.matchAll(/\d+/g)).flatMap(([at]) => names[Number(at)] ?? []);
  const isHedged = EXCEPTION.test(masked) || under.some((title) => CONDITIONAL_TITLE.test(title));
  const reading: RuleReading = { names, bans: [], wanted: [], saysMore: false, ordersUnnamed: false };

  for (const sentence of sentences(masked)) {
    const contrasts = GIVES_ORDER.test(sentence) || /^\W*⟦/.test(sentence) ? [CONTRAST] : [];
    for (const match of [...BANS, ...contrasts].flatMap((form) => [...sentence.matchAll(form)])) {
      const { 0: whole, 1: verb = "", 2: list, index } = match;
      const [before, after] = [sentence.slice(0, index), sentence.slice(index + whole.length)];
      const companion = new RegExp(`^(?: flags?)? (?:with|on|to|in) (${N})`).exec(after);
      const named = listed(list).map((name) => joined(name, listed(companion?.[1])[0]));
      const rest = named.some(({ text }) => !names.some((name) => name.text === text))
        ? after.slice(companion?.[0].length)
        : after;
      for (const name of named) {
        const tools = name.kind === "path" ? toolsFor(verb) : [];
        const fits = name.kind === "path" ? tools.length > 0 : name.kind !== "code" && toolsFor(verb).length === 0;
        // "Tests run with `a`, not `b`" bans `b`, but "`x` is a list, not `y`" describes.
        const isContrast = !BANS.some((form) => sentence.match(form)?.includes(whole));
        if (!fits || (isContrast && !listed(before.match(pattern(N))?.join()).some(isRunnable))) continue;
        const conditional = isHedged || narrows(before, rest, name, isContrast);
        if (!reading.bans.some((ban) => ban.name.text === name.text)) reading.bans.push({ name, tools, conditional });
      }
      if (/^,? (?:or|and|nor) /.test(rest) && !/^,? and (?:use|run) /.test(rest)) reading.saysMore = true;
    }
    const order = ORDER.exec(sentence);
    const steps =
      (order?.[2] ?? order?.[3])
        ?.split(CLAUSE_END)[0]
        ?.trim()
        .split(/ or | and /) ?? [];
    const before = steps.flatMap((step) => STEPS.find(([said]) => said.test(step))?.[1] ?? []);
    const first = listed(order?.[1] ?? order?.[4]).filter(({ kind }) => kind === "command" || kind === "word");
    if (order && first.length > 0 && before.length > 0 && !/\b(?:never|not|n['’]t)\b/i.test(sentence)) {
      reading.order = { first, before, conditional: isHedged || CONDITION.test(sentence.slice(0, order.index)) };
      reading.saysMore ||= first.length > 1 || before.length < steps.length || /\bpass/.test(sentence);
    }
    for (const match of sentence.matchAll(WANTS)) {
      const clause = sentence.slice(0, match.index).split(CLAUSE_END).at(-1) ?? "";
      if (!/\b(?:never|not|avoid|stop|no|instead of|rather than)\b|n['’]t\b|不|禁/i.test(clause))
        reading.wanted.push(...listed(match[1]).filter(isRunnable));
    }
    reading.ordersUnnamed ||= ORDERS.test(sentence) && !sentence.includes("⟦");
  }
  const isBanned = (name: Name) =>
    reading.bans.some((ban) => ban.name.text.includes(name.text) && (ban.name === name || !names.includes(ban.name)));
  reading.wanted = reading.wanted.filter((name) => !isBanned(name));
  const unnamedBans = masked.match(pattern(`${NEVER} (?!.{0,40}⟦)`));
  reading.saysMore ||=
    reading.ordersUnnamed ||
    unnamedBans !== null ||
    names.some((name) => !isBanned(name) && !reading.wanted.includes(name) && !reading.order?.first.includes(name));
  return reading;
}

function isRunnable({ kind }: Name): boolean {
  return kind === "command" || kind === "word" || kind === "tool";
}

/** Under a title such as "Never:", in such a column, or crossed out, a line is a ban without saying so. */
export function asBan(text: string, under: string[]): string {
  const columns = under.at(-1)?.split(" | ") ?? [];
  if (columns.length > 1 && columns.some((column) => BANNED_COLUMN.test(column))) {
    const lead = (column = "") => (BANNED_COLUMN.test(column) ? "Never " : WANTED_COLUMN.test(column) ? "Use " : "");
    return text
      .split(" | ")
      .map((cell, at) => `${lead(columns[at])}${cell}.`)
      .join(" ");
  }
  const title = BANNING_TITLE.exec(under.at(-1) ?? "");
  const plain = text.replace(CROSSED_OUT, "");
  if (
    (!title && plain === text) ||
    /^\W*(?:never|do not|don['’]t|avoid|no|always|prefer|instead)\b|^[✅✓]/i.test(plain)
  )
    return plain;
  // "Use `a` instead of `b`" under "Don't" could be the mistake or its remedy.
  if (/\b(?:instead of|rather than)\b/i.test(plain)) return "";
  const verb = title?.[1] && title[1].toLowerCase() !== "do" ? `${title[1]} ` : "";
  return `Never ${verb}${plain}`;
}

/** "`--force` with `git push`" is one command, in either order. */
function joined(name: Name, other: Name | undefined): Name {
  const [command, flag] = name.kind === "flag" ? [other, name] : [name, other];
  return command?.kind === "command" && flag?.kind === "flag"
    ? { kind: "command", text: `${command.text} ${flag.text}` }
    : name;
}

function toolsFor(verb: string): string[] {
  const changes = new RegExp(`${CHANGE}|修改|编辑|編輯`, "i").test(verb);
  const creates = /^creat\w+$/i.test(verb);
  return [
    ...(changes && !creates ? ["edit"] : []),
    ...(changes ? ["write"] : []),
    ...(/read|open|access/i.test(verb) ? ["read"] : []),
  ];
}

/** Whether the words around a ban limit it to some occasions. */
function narrows(before: string, after: string, name: Name, isContrast: boolean): boolean {
  const own = (text: string) =>
    PURPOSES.reduce(
      (rest, [program, purpose]) => (program.test(name.text) ? rest.replace(purpose, "") : rest),
      text,
    ).replace(EMPHASIS, "");
  const [tail = "", next = ""] = after.replace(REASON, "").split(CLAUSE_END);
  const isChained = /^ (?:or|and|nor) /.test(tail);
  if (/[\p{L}⟦]/u.test(own(tail)) && !(isChained && !CONDITION.test(own(tail)))) return true;
  if (/^\s*(?:if|when|without|while|until|before|after)\b/i.test(next)) return true;
  // `--force` or `-v` means something else to each program.
  if (
    name.kind === "flag" &&
    !/^--(?:no-verify|no-gpg-sign|amend|legacy-peer-deps|break-system-packages|dangerously.*)$/.test(name.text)
  )
    return true;
  // "Use `rg` for logs, not `grep`" has its condition ahead of the ban.
  const lead = own(before.split(/[;—–]| - /).at(-1) ?? "");
  const opening = own(before.split(CLAUSE_END)[0] ?? "");
  if (CONDITION.test(lead) || /^\W*(?:if|when|while|during|for|in|on|to)\b/i.test(opening)) return true;
  // "Run one test with `a`, not `b`" leaves other uses of `b` alone.
  const purpose = isContrast ? /^(.*?)\b(?:with|via|using|through) /i.exec(lead)?.[1] : undefined;
  const isOwnJob =
    /^\W*(?:run|install|search|format|build|lint|manage)?(?: (?:the|all|code|tests?|packages|dependencies|python))*\s*$/i;
  return (
    purpose !== undefined &&
    (!isOwnJob.test(purpose.trim()) ||
      (/test/i.test(purpose) && partsOf(name.text).words.length === 1 && !/test|jest/.test(name.text)))
  );
}
