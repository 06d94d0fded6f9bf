export const STAT = {
  summary: "gh pr diff has no --stat",
  problem: "gh pr diff --stat fails with: unknown flag: --stat",
  solution: "Use gh pr diff --name-only instead.",
  triggers: { commandPatterns: ["^gh pr diff .*--stat"], errorPatterns: ["unknown flag: --stat"] },
};

export const CHANGELOG = {
  summary: "Update the changelog with every release",
  type: "protocol",
  problem: "Releases went out with a stale changelog.",
  solution: "Update the changelog before you tag a release.",
};
