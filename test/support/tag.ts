export const TAG_FIELDS = {
  tool: "Bash",
  trigger: "git stash",
  problem: "git stash leaves untracked files behind.",
  solution: "Use git stash -u to take them along.",
  tags: "git",
};

export function tag(fields = {}) {
  const lines = Object.entries({ ...TAG_FIELDS, ...fields }).map(([name, value]) => `${name}: ${value}`);
  return ["#lesson", ...lines, "#/lesson"].join("\n");
}

export const cancel = (problem) => `#lesson:cancel\nproblem: ${problem}\n#/lesson:cancel`;
