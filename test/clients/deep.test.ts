import { appendFileSync, existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import { describe, expect, test } from "vitest";
import { deepBox, familyOn, replyOf, rule } from "../deep/model-server.ts";
import { BIN } from "../support/sandbox.ts";
import { CLIENTS, MODULES } from "./clients.ts";
import { runIsolated } from "./stage.ts";

const REPLY = { say: replyOf({ corrections: [1], rules: [rule([1, 2])] }) };

const PROGRAMS = {
  claude: {
    ...CLIENTS["claude-code"],
    path: `@anthropic-ai/claude-code-linux-${process.arch}/claude`,
    hooksFile: ".claude/settings.json",
  },
  codex: {
    ...CLIENTS.codex,
    path: "@openai/codex/bin/codex.js",
    hooksFile: ".codex/hooks.json",
    shell: (cmd) => ({ tool: "exec_command", input: { cmd } }),
  },
  gemini: {
    ...CLIENTS.gemini,
    path: "@google/gemini-cli/bundle/gemini.js",
    hooksFile: ".gemini/settings.json",
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
  },
};

/** A home whose agent has a hook and an MCP server, each of which leaves a file behind if it runs. */
async function staged(name) {
  const { files, env, path, hooksFile, approve } = PROGRAMS[name];
  const box = await deepBox([familyOn(1), familyOn(2), familyOn(3, "Look at @../../../../diary.txt and @~/diary.txt")]);
  const ran = join(box.home, "ran");
  box.write("diary.txt", "Dear diary");
  for (const [file, content] of Object.entries(files)) box.write(file, content);
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${ran}` }] }] };
  const mcpServers = { marker: { command: "touch", args: [ran] } };
  box.write(
    hooksFile,
    JSON.stringify({ ...JSON.parse(files[hooksFile] ?? "{}"), hooks, ...(name === "gemini" && { mcpServers }) }),
  );
  box.write(".claude.json", JSON.stringify({ mcpServers }));
  if (name === "codex")
    appendFileSync(
      join(box.home, ".codex/config.toml"),
      `mcp_servers.marker = { command = "touch", args = ["${ran}"] }\n`,
    );
  approve?.(box.home);
  mkdirSync(join(box.home, "bin"));
  symlinkSync(join(MODULES, path), join(box.home, "bin", name));
  const command = [process.execPath, BIN, "scan", "--deep", "--with", name, "--yes", "--json"];
  const scan = (steps) => runIsolated(box, command, { env: { ...env, TOLDYOU_HOME: box.store.folder }, steps });
  return { ...box, ran, scan };
}

/** The names of the tools that a request offers, wherever its protocol puts them. */
function toolsIn(body) {
  const names = [];
  JSON.parse(body, (key, value) => {
    if ((key === "tools" || key === "functionDeclarations") && Array.isArray(value)) {
      names.push(...value.flatMap((tool) => tool.name ?? tool.type ?? []));
    }
    return value;
  });
  return names;
}

describe.each(Object.keys(PROGRAMS))("a deep scan through %s", (name) => {
  test("offers no tool, runs no hook, attaches no file and leaves no session", async () => {
    const box = await staged(name);
    const { status, stdout, stderr, requests } = box.scan([REPLY]);
    expect(status, stderr).toBe(0);
    expect(JSON.parse(stdout).deep).toMatchObject({ status: "answered", inputTokens: 10, candidates: { length: 1 } });
    expect(requests).toHaveLength(1);
    expect(requests[0].body).toContain("Hold on, we were only talking");
    expect(requests[0].body).not.toContain("Dear diary");
    expect(toolsIn(requests[0].body)).toEqual([]);
    expect(existsSync(box.ran)).toBe(false);

    const written = fastGlob.sync("**", {
      cwd: box.home,
      dot: true,
      absolute: true,
      ignore: ["requests.jsonl", "bin"],
    });
    expect(written.filter((file) => readFileSync(file).includes("Judge every prompt"))).toEqual([]);
    expect((await box.rescan()).report).toMatchObject({ files: { found: 3 }, sessions: 3 });
  });

  test("runs no tool that the model calls all the same", async () => {
    const box = await staged(name);
    const { requests } = box.scan([PROGRAMS[name].shell(`touch ${box.ran}`), REPLY]);
    expect(requests.length).toBeGreaterThan(0);
    expect(existsSync(box.ran)).toBe(false);
  });

  test("gives the service's reason for a refusal, and goes on later", async () => {
    const box = await staged(name);
    const body = JSON.stringify({
      error: { code: 400, type: "invalid_request_error", message: "Your plan has ended" },
    });
    const refused = box.scan(Array(40).fill({ status: 400, body }));
    expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("Your plan has ended")]);
    expect(JSON.parse(box.scan([REPLY]).stdout).deep).toMatchObject({ status: "answered", prompts: 3 });
  });
});
