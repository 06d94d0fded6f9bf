import type { ShellCommand } from "./commands.ts";

const GIT_OPTIONS = "-C -c --git-dir --work-tree --namespace --config-env";
const GH_OPTIONS =
  "-R --repo --hostname -X --method -H --header -f -F --field --raw-field --input -q --jq -t --template";
const VALUED_OPTIONS = new Map([
  ["git", GIT_OPTIONS],
  ["gh", GH_OPTIONS],
  ["glab", GH_OPTIONS],
  ["pnpm", "--filter -F -C --dir"],
  ["npm", "-w --workspace --prefix"],
  ["jj", "-R --repository"],
]);

/** A command's arguments, and those of them that are not options: `git -C app push -f origin` has `push origin`. */
export function subcommandOf({ program, expanded }: ShellCommand): { args: string[]; words: string[] } {
  const valued = VALUED_OPTIONS.get(program)?.split(" ") ?? [];
  const args = expanded.slice(1);
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const isWord = (arg: string, at: number) =>
    at > end || (!arg.startsWith("-") && !valued.includes(args[at - 1] ?? ""));
  return { args, words: args.filter(isWord) };
}

/** `git -C app --no-pager log` as `git log`. Undefined if no option comes before the subcommand. */
export function withoutGitOptions(words: string[]): string[] | undefined {
  let at = 1;
  while (words[at]?.startsWith("-")) at += GIT_OPTIONS.split(" ").includes(words[at] ?? "") ? 2 : 1;
  return at > 1 && at < words.length ? ["git", ...words.slice(at)] : undefined;
}
