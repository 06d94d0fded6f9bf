import type { ShellCommand } from "../../../shell/commands.ts";
import { subcommandOf } from "../../../shell/subcommand.ts";
import type { SendAction } from "../guard.ts";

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
  if (MAILERS.has(program)) return args.length > 0 ? "message" : undefined;
  if (args.includes("--help") || args.includes("--dry-run")) return undefined;
  if (program === "git") {
    if (group === "send-email") return "message";
    const pushes = group === "push" || (["subtree", "lfs"].includes(group) && words.includes("push"));
    return pushes && !args.includes("-n") && !args.includes("-h") ? "push" : undefined;
  }
  if (program === "jj") return group === "git" && verb === "push" ? "push" : undefined;
  if (program !== "gh" && program !== "glab") return undefined;
  if (group === "api") return apiAction(verb, args, command.input);
  const action = GROUPS.get(group);
  if (!action || !(WRITING_VERBS.has(verb) || WRITING_VERBS.has(verb === "deploy-key" ? (words[2] ?? "") : "")))
    return undefined;
  if (verb === "merge" || verb === "accept") return "merge";
  return ["comment", "note", "review", "approve"].includes(verb) ? "comment" : action;
}

function apiAction(endpoint: string, args: string[], input = ""): SendAction | undefined {
  let subject = endpoint;
  if (endpoint === "graphql") {
    // Every GraphQL request is a POST; only a mutation writes.
    const query = `${args.join(" ")} ${input}`;
    const mutation = query.search(/\bmutation\b/);
    if (mutation < 0) return undefined;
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
