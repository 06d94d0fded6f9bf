import type { ShellCommand } from "./commands.ts";

const GH_OPTIONS =
  "-R --repo --hostname -X --method -H --header -f -F --field --raw-field --input -q --jq -t --template";
const VALUED_OPTIONS = new Map([
  ["git", "-C -c --git-dir --work-tree --namespace --config-env"],
  ["gh", GH_OPTIONS],
  ["glab", GH_OPTIONS],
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
