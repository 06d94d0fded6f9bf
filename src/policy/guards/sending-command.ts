import type { ShellCommand } from "../../shell/commands.ts";
import { subcommandOf } from "../../shell/subcommand.ts";
import type { SendAction } from "./prompt/actions.ts";

const MAILERS = new Set(["mail", "mailx", "sendmail", "msmtp", "mutt", "neomutt", "swaks", "send-mailmessage"]);
const WRITING_VERBS = new Set(
  `create new edit update close reopen delete comment note review approve revoke merge accept ready lock unlock pin unpin transfer
  develop revert update-branch rebase upload delete-asset fork rename archive unarchive sync set remove add run rerun retry trigger
  cancel enable disable copy link unlink item-add item-create item-edit item-delete item-archive field-create field-delete`.split(
    /\s+/,
  ),
);
const GROUPS = new Map<string, SendAction>([
  ...as("pr", "pr mr"),
  ...as("issue", "issue label project milestone incident discussion"),
  ...as("release", "release"),
  ...as("workflow", "workflow run ci pipeline job cache schedule"),
  ...as("repo", "repo gist snippet secret variable ssh-key gpg-key deploy-key"),
]);
/** By program, the subcommand that sends. */
const SENDERS: [programs: string, RegExp, SendAction][] = [
  ["jj", /^git push\b/, "push"],
  ["hg sl dolt hub", /^push\b/, "push"],
  ["svn", /^(?:commit|ci)\b/, "push"],
  ["hub", /^pull-request\b/, "pr"],
  ["gt", /^(?:(?:stack )?submit|ss)\b/, "pr"],
  [
    "npm pnpm yarn bun cargo uv poetry hatch flit deno vsce lerna changeset",
    /^(?:npm )?(?:un)?publish(?: |$)/,
    "release",
  ],
  ["twine", /^upload\b/, "release"],
  ["docker podman gem helm dotnet", /^(?:image |nuget )?push\b/, "release"],
];
const HTTP_CLIENTS = new Set("curl wget http https xh invoke-restmethod invoke-webrequest irm iwr".split(" "));
const FORGE_API = /(?:api|uploads)\.github\.com(\/\S*)|gitlab\.[\w.]+\/api\/v4(\/\S*)/;
const CHAT_API =
  /hooks\.slack\.com|slack\.com\/api\/chat\.|discord(?:app)?\.com\/api|api\.telegram\.org\/\S*\/send|\w*(?:SLACK|DISCORD)\w*HOOK/;
const HTTP_BODY = /^(?:-[a-zA-Z]{0,3}[dFT]$|-d.|--(?:data|json|form|upload-file|post-data|post-file)|-Body$)/;
const API_PATHS: [RegExp, SendAction][] = [
  [/comment|review|replies|notes|discussion|reaction/i, "comment"],
  [/\/merge\b|mergePullRequest|AutoMerge/, "merge"],
  [/pulls|merge_requests|PullRequest/, "pr"],
  [/issue|label|milestone|project/i, "issue"],
  [/releases/, "release"],
  [/\/git\/|\/contents\//, "push"],
  [/actions|dispatches|pipeline/, "workflow"],
];

function as(action: SendAction, names: string): [string, SendAction][] {
  return names.split(" ").map((name) => [name, action]);
}

/** What a command sends off this machine, if anything. */
export function sendingCommand(command: ShellCommand): SendAction | undefined {
  const { program } = command;
  const { words, args } = subcommandOf(command);
  const [group = "", verb = ""] = words;
  if (HTTP_CLIENTS.has(program)) return requestAction(args);
  if (MAILERS.has(program)) return args.length > 0 ? "message" : undefined;
  if (hasOption(args, /^--(?:help|dry-run)$/)) return undefined;
  if (program === "git-push") return "push";
  if (program === "git") {
    if (group === "send-email") return "message";
    const pushes =
      ["push", "send-pack"].includes(group) || (["subtree", "lfs"].includes(group) && words.includes("push"));
    return pushes && !args.includes("-n") && !args.includes("-h") ? "push" : undefined;
  }
  if (program !== "gh" && program !== "glab") {
    return SENDERS.find(
      ([programs, sends]) => programs.split(" ").includes(program) && sends.test(words.join(" ")),
    )?.[2];
  }
  if (group === "api") return apiAction(verb, args, command.input);
  const action = GROUPS.get(group);
  if (!action || !(WRITING_VERBS.has(verb) || WRITING_VERBS.has(verb === "deploy-key" ? (words[2] ?? "") : "")))
    return undefined;
  if (verb === "merge" || verb === "accept") return "merge";
  return ["comment", "note", "review", "approve"].includes(verb) ? "comment" : action;
}

/** The option itself, and not the same word as the text of a title or a comment. */
function hasOption(args: string[], option: RegExp): boolean {
  return args.some((arg, at) => option.test(arg) && !/^(?:-[btmo]|--(?:body|title|message))$/.test(args[at - 1] ?? ""));
}

/** A request to GitHub, GitLab or a chat service that writes. */
function requestAction(args: string[]): SendAction | undefined {
  const line = args.join(" ");
  const method = /(?:^| |-X|--request=|--method=)(GET|POST|PUT|PATCH|DELETE)(?: |$)/i.exec(line)?.[1]?.toUpperCase();
  if (method ? method === "GET" : args.includes("-G") || !args.some((arg) => HTTP_BODY.test(arg))) return undefined;
  if (CHAT_API.test(line)) return "message";
  const path = FORGE_API.exec(line)?.slice(1).join("");
  return path === undefined
    ? undefined
    : apiAction(path.slice(1), ["-XPOST", ...args.filter((arg) => !arg.startsWith("-"))]);
}

function apiAction(endpoint: string, args: string[], input = ""): SendAction | undefined {
  let subject = endpoint;
  if (endpoint === "graphql") {
    // Every GraphQL request is a POST; only a mutation writes.
    const query = `${args.join(" ")} ${input}`;
    const mutation = query.search(/\bmutation\b/);
    // A query in a file may be either.
    if (mutation < 0) return /query=(?:@[^-]|\$)|--input [^-]/.test(query) ? "repo" : undefined;
    subject = query.slice(mutation);
  } else {
    const at = args.findIndex((arg) => /^(?:-X|--method)/.test(arg));
    const method = at < 0 ? undefined : args[at]?.replace(/^(?:-X|--method)=?/, "") || args[at + 1];
    // A field turns the default GET into a POST.
    const hasBody = args.some((arg) => /^(?:-[fF]|--(?:raw-)?field|--input)/.test(arg));
    if (method ? /^(?:get|head)$/i.test(method) : !hasBody) return undefined;
  }
  return API_PATHS.find(([path]) => path.test(subject))?.[1] ?? "repo";
}
