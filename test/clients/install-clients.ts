import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir, tmpdir, userInfo } from "node:os";
import { join, resolve } from "node:path";

const PACKAGES = {
  "@anthropic-ai/claude-code": "2.1.358",
  "@openai/codex": "0.177.3",
  "@google/gemini-cli": "0.72.0",
  "@earendil-works/pi-coding-agent": "1.10.0",
  [`@github/copilot-linux-${process.arch}`]: "1.0.102",
  [`opencode-linux-${process.arch}`]: "1.19.5",
  [`@opencode/cli-linux-${process.arch}`]: "2.2.5",
  // Pi needs a newer Node. This is the binary that the install script of the package `node` would fetch.
  [`node-linux-${process.arch}`]: "24.24.0",
};

/** Installs the clients outside the repository, and runs none of their code until it is isolated. */
export default function setup({ provide }) {
  if (process.platform !== "linux") throw new Error("These tests isolate the clients with Linux namespaces.");
  const folder = resolve(process.env.CLIENTS_DIR || join(tmpdir(), `toldyou-clients-${userInfo().uid}`));
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, dependencies: PACKAGES }));
  const flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", "--prefix", folder];
  execFileSync("npm", ["install", ...flags], { cwd: folder, stdio: "inherit" });
  provide("clientModules", join(folder, "node_modules"));
  provide("privateFolders", [homedir(), userInfo().homedir, tmpdir()]);
}
