import type { Variables } from "./words.ts";

/** Sets `$1` and on, and `$@`. */
export function setArguments(variables: Variables, args: string[]): void {
  for (const at of (variables.get("@") ?? []).keys()) variables.delete(`${at + 1}`);
  for (const [at, arg] of args.entries()) variables.set(`${at + 1}`, [arg]);
  variables.set("@", args).set("*", args);
}

/** Follows the builtins that set a variable without an assignment. `input` is the command's, if the line shows it. */
export function setVariables(program: string, args: string[], input: string | undefined, variables: Variables): void {
  if (program === "set") {
    const first = args.findIndex(
      (arg, at) => arg === "--" || !(/^[-+]/.test(arg) || /^[-+]\w*o$/.test(args[at - 1] ?? "")),
    );
    if (first >= 0) setArguments(variables, args.slice(args[first] === "--" ? first + 1 : first));
  } else if (program === "shift" && variables.has("@")) {
    setArguments(variables, variables.get("@")?.slice(Number(args[0] ?? 1)) ?? []);
  } else if (program === "printf" && args[0] === "-v" && args[1]) {
    variables.set(args[1], [args.slice(args[2] === "%s" ? 3 : 2).join(" ")]);
  } else if (program === "read" && input !== undefined) {
    const [name = "REPLY", ...more] = args.filter((arg) => /^[A-Za-z_]\w*$/.test(arg));
    const lines = input.trim().split("\n");
    if (more.length === 0 && lines.length === 1) variables.set(name, lines);
  }
}
