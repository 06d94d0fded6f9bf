const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`/.source;
const COMMAND = new RegExp(`\\b(?:cmd|command)["']?\\s*:\\s*(${STRING})`, "g");
const PATCH = /\*\*\* Begin Patch[\s\S]*?(?:\*\*\* End Patch|$)/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r" };

/** The commands and patches written out in a code-mode script. One that the script computes stays unknown. */
export function scriptCalls(script: string): { name: string; input: unknown }[] {
  const patches = Array.from(script.matchAll(PATCH), ([patch]) => ({ name: "apply_patch", input: unescaped(patch) }));
  const commands = /tools\.(?:exec_command|shell)/.test(script) ? [...script.replace(PATCH, "").matchAll(COMMAND)] : [];
  return [
    ...patches,
    ...commands.map(([, literal = ""]) => ({ name: "exec_command", input: { cmd: unescaped(literal.slice(1, -1)) } })),
  ];
}

function unescaped(literal: string): string {
  return literal.replace(/\\([\s\S])/g, (_, character: string) => ESCAPES[character] ?? character);
}
