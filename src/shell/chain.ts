import { parse, type SyntaxNode } from "unbash";
import { commandsOf } from "./commands.ts";

/** What joins a command to the next. A line break is ";", and so is the end of the line. */
export type Joint = "&&" | "||" | "|" | ";" | "&";

/**
 * For each of a line's `count` commands, the joint that follows it. Where the line's shape cannot be followed, as
 * inside `if` or `bash -c`, the commands are taken to depend on each other.
 */
export function jointsOf(line: string, count: number): Joint[] {
  const joints: Joint[] = [];
  const options = { errexit: /\bset -[a-z]*e|\bset -o errexit/.test(line), pipefail: /\bpipefail\b/.test(line) };
  const visitAll = (nodes: readonly SyntaxNode[], between: (at: number) => Joint, last: Joint) => {
    for (const [at, node] of nodes.entries()) visit(node, at === nodes.length - 1 ? last : between(at));
  };
  function visit(node: SyntaxNode, after: Joint): void {
    if (node.type === "Script" || node.type === "CompoundList")
      visitAll(node.commands, () => (options.errexit ? "&&" : ";"), after);
    else if (node.type === "AndOr") visitAll(node.commands, (at) => node.operators[at] ?? "&&", after);
    else if (node.type === "Pipeline") visitAll(node.commands, () => (options.pipefail ? "&&" : "|"), after);
    else if (node.type === "Statement") visit(node.command, node.background ? "&" : after);
    else if (node.type === "Redirected") visit(node.command, after);
    else if (node.type === "Subshell" || node.type === "BraceGroup") visit(node.body, after);
    else {
      const inside = commandsOf(line.slice(node.pos, node.end));
      joints.push(...inside.map((_, at) => (at === inside.length - 1 ? after : "&&")));
    }
  }
  if (count > 1 || line.includes("&")) visit(parse(line), ";");
  return joints.length === count ? joints : Array.from({ length: count }, (_, at) => (at < count - 1 ? "&&" : ";"));
}
