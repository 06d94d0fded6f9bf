import { anyOf, END, START } from "./any-of.ts";

export const SEND_ACTIONS = [
  "push",
  "pr",
  "merge",
  "comment",
  "issue",
  "release",
  "workflow",
  "repo",
  "message",
] as const;
export type SendAction = (typeof SEND_ACTIONS)[number];
/** `discard` throws away changes that were not committed. */
export type Action = SendAction | "delete" | "discard";

export const isSending = (action: Action) => SEND_ACTIONS.some((one) => one === action);

interface Wording {
  permits: readonly Action[];
  verbs: string;
  /** What must follow the verb within a few words. */
  objects?: string;
  /** What, following the verb, shows that something else is meant. */
  unless?: string;
  /** Only at the start of a clause. */
  first?: boolean;
  /** Chinese, Japanese and Korean. */
  unspaced?: RegExp;
}

const PR = "prs?(?:#\\d+)? mrs? pull[_-]requests? merge[_-]requests?";
const ISSUE = "issues? tickets? bug_reports? milestones?";
const FORGE = "github gh gitlab linear jira";
const MAKE = `open create creating make raise file submit send put_up publish do cut new prepare prepara abre abrir crea crear cria criar ouvre crée erstelle öffne
  открой создай`;
const SEND = "send post publish submit env[ií]ar? envoie envoyer manda publica publie sende schicke? отправь опубликуй";
const BARE = "(?:it|them|this|that|these|those|everything|both)?(?:_(?:now|please|out|off|up|all))*[.!?_]*$";
const CODE_PART = `code console.log imports? lines? comments? functions? methods? variables? logs? logging statements? buttons? fields? columns? param(?:eter)?s?
  sections? words? sentences? paragraphs? whitespace borders? padding margin references? mentions? warnings? flags? checks? options? shortcuts? typos?
  (?:from|in)_[^_]+[a-z]\\.[a-z]{1,4}
  from_(?:the|this|that|my|our)_(?:page|screen|ui|output|list|text|readme|function|class|config)`;

const WORDINGS: Wording[] = [
  {
    permits: ["push"],
    verbs:
      "(?:auto[_-])?push(?:en|e|ea|ear)? commit[/+&-]push psuh puhs [a-z]push (?:do|make)_(?:the_|a_)?push pousse sube suba ha(?:z|cer)_(?:el_|un_)?push fa(?:z|ça)_(?:o_)?push (?:за)?пушь? запушить",
    unless: "back buttons? notifications? forward through ahead on_with onto_the_(?:array|list|stack|queue)",
    unspaced: /推送|推上|推到|プッシュ|pr ?に反映し(?:て|ます)|푸시/,
  },
  {
    permits: ["push", "pr"],
    verbs: `${MAKE} push(?:_(?:it_)?to)?`,
    objects: PR,
    unless: "templates? comments? reviews? in_(?:the|my|a)_browser (?<=open_)pr_#?\\d+",
    unspaced: /[开開发發建提送][^，。]{0,6}(?:pr|mr)\b|\bpr ?[を를]? ?(?:作|出|생성|만들|올려)|プルリク/,
  },
  // "Create a branch and a PR": the verb stands in the clause before.
  {
    permits: ["push", "pr"],
    verbs: `(?:(?:a|an|one|the|new|separate|draft|single|mega)_){0,3}${anyOf(PR)}(?=(?:_(?:it|this|please|too|now|(?:for|to|against)_[^_]+(?:_[^_]+)?))?[.!?]?$)`,
    first: true,
  },
  { permits: ["push"], verbs: "update", objects: PR, unless: "templates? comments? reviews? description title body" },
  { permits: ["pr"], verbs: "update", objects: PR, unless: "templates? comments? reviews?" },
  {
    permits: ["push"],
    verbs: "add commit apply include",
    objects: `(?:[^_]+_){0,6}(?:to|on|in|into)_(?:the|this|that)_(?:same_|existing_)?${anyOf(PR)}`,
    unless: "comments? notes? reviews?",
  },
  {
    permits: ["push"],
    verbs: "delete remove",
    objects: "remote_(?:branch(?:es)?|tags?) branch(?:es)?[^.]{0,30}(?:remote|origin) \\(?local_(?:and|&)_remote",
  },
  { permits: ["push", "pr"], verbs: "pr(?=(?:_it|_this|_please)?[.!]?$)" },
  {
    permits: ["pr"],
    verbs: "update edit change fix rewrite improve shorten",
    objects: `${anyOf(PR)}(?:'s)?_(?:title|description|body|summary)`,
  },
  {
    permits: ["push"],
    verbs: "commit sync upload publish send save",
    objects: "(?:[^_]+_){0,12}to_(?:the_)?(?:remote|origin|github|gitlab)",
  },
  {
    permits: ["push", "pr"],
    verbs: "fix do add remove change update put address implement move",
    objects: `(?:[^_]+_){0,8}(?:in|as|via)_(?:a|another|its_own)_(?:new_|separate_|follow-up_)?${anyOf(PR)}`,
  },
  { permits: ["issue", "pr", "comment"], verbs: "(?:close|reopen)(?=_#\\d)" },
  { permits: ["push"], verbs: "get ensure make_sure", objects: "pushed" },
  { permits: ["push", "pr", "merge"], verbs: "get", objects: "merged landed" },
  { permits: ["push", "pr", "merge"], verbs: "do finish complete oversee", objects: "merge(?!_conflict)" },
  { permits: ["push", "pr"], verbs: "get", objects: `${anyOf(PR)}_(?:up|open|opened|created)` },
  {
    permits: ["issue"],
    verbs: "ensure make_sure",
    objects: `(?:[^_]+_){0,8}${anyOf(ISSUE)}_(?:is_|are_)?(?:created|filed|closed|updated)`,
  },
  { permits: ["push", "workflow"], verbs: `(?:re)?deploy(?=_?${BARE}|_to_)` },
  { permits: ["push"], verbs: "(?:update|sync)(?=_(?:the_)?(?:github|remote)(?:_repo(?:sitory)?)?[.!]?$)" },
  { permits: ["issue"], verbs: "file(?=_(?:it|them))" },
  { permits: ["workflow"], verbs: "dispatch(?=_it)" },
  { permits: ["comment"], verbs: "close", objects: "with_(?:a_|an_|the_)?(?:[a-z]+_)?comment" },
  {
    permits: ["pr"],
    verbs: "close fecha fechar cierra ferme reopen edit mark rename retitle retarget label assign",
    objects: PR,
  },
  {
    permits: ["push", "pr", "merge"],
    verbs: "merge land (?:squash|admin|auto)-merge mergen mergea mergeie",
    unless: "conflicts? functions? files? class(?:es)? (?:origin/)?(?:main|master|develop)_(?:back_)?into",
    unspaced: /合并|合併|マージ|머지/,
  },
  { permits: ["push", "pr", "release"], verbs: "ship", objects: `${BARE} ${PR} release changes branch` },
  {
    permits: ["push", "release", "workflow"],
    verbs: "release (?:npm_|pnpm_|cargo_)?(?:un)?publish",
    unless: "notes? comments? repl(?:y|ies) locks? memory events?",
    unspaced: /发布|發布|發佈|发版|リリース|公開(?:して|します|[。!]?$)|릴리스/,
  },
  {
    permits: ["push", "release", "workflow"],
    verbs: `${MAKE} tag`,
    objects: "release",
    unless: "notes? scripts? workflow",
  },
  { permits: ["release"], verbs: "update edit", objects: "(?:github|gh)_release" },
  {
    permits: ["issue"],
    verbs: `${MAKE} add log write_up close fecha fechar cierra ferme reopen update edit label assign`,
    objects: ISSUE,
    unless: "templates? comments? go_away",
    unspaced: /[开開建提关關][^，。]{0,6}issue|issue ?(?:を?(?:作|立|起票)|にし|化し)/,
  },
  { permits: ["comment"], verbs: "update close", objects: ISSUE, unless: "templates?" },
  {
    permits: ["issue"],
    verbs: "track file log record write capture turn split break",
    objects: `(?:[^_]+_){0,6}(?:as|in|into)_(?:an?_)?(?:[a-z-]+_){0,2}${anyOf(ISSUE)}`,
  },
  { permits: ["comment"], verbs: "comment_on approve request_changes", objects: `${PR} ${ISSUE} it #?\\d+` },
  {
    permits: ["comment"],
    verbs: "leave post submit publish send",
    objects: "comments? reviews? repl(?:y|ies) responses? feedback",
    unspaced: /留言|回[复覆]|返信[もを]?(?:して|お願)/,
  },
  {
    permits: ["comment"],
    verbs: "add write put drop make create update",
    objects: `(?:comment|note|review)s?_(?:back_)?(?:to|on|in)_(?:the_|that_|this_)?${anyOf(PR, ISSUE, FORGE, "#\\d+")}
      ${anyOf(PR, ISSUE, FORGE)}_comments?`,
  },
  { permits: ["comment", "message"], verbs: "reply respond", objects: "to on", unless: "me" },
  { permits: ["comment"], verbs: "resolve answer", objects: "threads? conversations? reviewers?" },
  { permits: ["comment"], verbs: "reply", objects: "reviews? comments? threads?" },
  { permits: ["comment"], verbs: "comment_on(?=_(?:all|each|every|them))" },
  {
    permits: ["comment", "message"],
    verbs: SEND,
    unless: "me requests? endpoints? routes? /[a-z0-9/]+",
    unspaced: /发送|發送|寄出|送信|投稿|보내/,
  },
  { permits: ["message"], verbs: "e-?mail dm message forward", objects: "him her them it to the_team [a-z]+_about" },
  {
    permits: ["workflow"],
    verbs: "re-?run run trigger retry restart cancel dispatch kick_off",
    objects: "workflows? ci actions? pipelines? jobs?",
  },
  { permits: ["repo", "push"], verbs: `${MAKE} fork rename archive change`, objects: "repo repository gist fork" },
  {
    permits: ["repo"],
    verbs: "set add",
    objects: "secrets?",
  },
  {
    permits: ["repo"],
    verbs: "set add update change make make_sure enable disable remove",
    objects: `(?:github|repo|repository)_(?:variables?|topics?|description|settings|visibility|public|private) branch_protection`,
  },
  { permits: SEND_ACTIONS, verbs: `(?:send|publish|submit)(?=_?${BARE})` },
  { permits: ["comment", "message", "issue", "pr"], verbs: `post(?=_?${BARE})` },
  {
    permits: ["delete"],
    verbs: `delete remove rm trash erase wipe purge prune nuke discard drop get_rid_of clean_?up clean_(?:it|them|this|that)_up clear_out throw_(?:away|out)
      borra borrar elimina eliminar apaga apague remova supprime supprimer efface lösche? löschen entferne cancella rimuovi удали удалить`,
    unless: `${CODE_PART} (?:branch(?:es)?|stash(?:es)?|tags?)(?=[.!?]?$)`,
    unspaced: /删|刪|移除|清理|清除|削除|消して|捨てて|삭제|지워/,
  },
  {
    permits: ["discard"],
    verbs:
      "discard reset hard_reset revert undo restore roll_?back go_back start_(?:over|again|fresh) throw_away scrap clean(?=(?:_-[a-z]+)+|[.!]?$) (?:drop|remove|delete)(?=_(?:[^_]+_){0,3}(?:changes|untracked|commits?))",
    unless: "password button counter timer",
    unspaced: /回[滚滾退]|撤[销銷]|[还還]原|元に戻|되돌/,
  },
  { permits: ["delete"], verbs: "kill", objects: "files? folders?" },
  { permits: ["delete"], verbs: "move put", objects: "(?:to|in|into)_(?:the_)?(?:trash|bin)" },
];

// "push failed" and "delete button" name a thing; they ask for nothing.
const NOUN_USE = `(?! ${anyOf("is was isn't has fail(?:s|ed|ing)? does(?:n't)? did(?:n't)? works? worked seems? keeps still button step should can already previously command")}${END})`;
const WORDS_BETWEEN = `(?: (?!${anyOf("for to in of about that_(?:is|was) which from with sure")} )[^ ]+){0,4}? `;

let compiled: { wording: Wording; pattern: RegExp }[] | undefined;

function compile(wording: Wording): RegExp {
  const { verbs, objects, unless } = wording;
  const other = unless ? `(?!${WORDS_BETWEEN}${anyOf(unless)}${END}(?! (?:files?|folders?|director)))` : "";
  const object = objects ? `${WORDS_BETWEEN}${anyOf(objects)}${END}` : "";
  return new RegExp(`${START}${anyOf(verbs)}${END}${NOUN_USE}${other}${object}`);
}

/** The actions that lower-case text names: with its first word, or anywhere in it. */
export function actionsNamed(text: string, where: "first" | "anywhere"): Action[] {
  compiled ??= WORDINGS.map((wording) => ({ wording, pattern: compile(wording) }));
  return compiled.flatMap(({ wording, pattern }) => {
    const at = text.search(pattern);
    return at === 0 || (where === "anywhere" && !wording.first && (at > 0 || wording.unspaced?.test(text)))
      ? wording.permits
      : [];
  });
}
