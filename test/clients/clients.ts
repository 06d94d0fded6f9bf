import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inject } from "vitest";
import { approvalOf } from "../../src/setup/hooks/codex-trust.ts";
import { findHooks, parseSettings } from "../../src/setup/hooks/settings-text.ts";

// Each run has a network of its own, so the port is always free.
export const PORT = 8600;
export const SUBAGENT_TASK = "Count the lighthouses";
export const MODULES = inject("clientModules");

const BASE_URL = `http://127.0.0.1:${PORT}`;
const KEY = "made-up-key-for-the-mock-model";

const CODEX_CONFIG = `model_provider = "mock"
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
web_search = "disabled"
model_providers.mock = { name = "mock", base_url = "${BASE_URL}/v1", env_key = "MOCK_KEY", wire_api = "responses", request_max_retries = 0, stream_max_retries = 0 }
analytics.enabled = false
feedback.enabled = false
otel = { exporter = "none", metrics_exporter = "none" }
features = { plugins = false, apps = false, remote_plugin = false, daemon_updates = false, daemon_auto_start = false, in_app_updates = false, api_key_model_discovery = false }
`;

const OPENCODE = {
  agent: "opencode",
  files: {
    ".config/opencode/opencode.json": JSON.stringify({
      model: "anthropic/claude-sonnet-4-5",
      autoupdate: false,
      share: "disabled",
      provider: { anthropic: { options: { baseURL: `${BASE_URL}/v1`, apiKey: KEY } } },
    }),
  },
  env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_LSP_DOWNLOAD: "1", npm_config_offline: "true" },
};

// `opencode run` 1.x exits as soon as the session is idle, before a plugin can send the agent back. Its screen stays,
// and so does the server that this script attaches to.
const RUN_ATTACHED = `"$0" serve --port 4096 >"$TMPDIR/serve.log" 2>&1 &
until grep -q listening "$TMPDIR/serve.log"; do sleep 0.2; done
"$0" run --attach http://127.0.0.1:4096 "$@" && sleep 6`;

/** How to set up and start each client, and the steps with which a model drives it. */
export const CLIENTS = {
  "claude-code": {
    files: {
      ".claude/settings.json": JSON.stringify({ permissions: { defaultMode: "default", allow: ["Bash", "Write"] } }),
    },
    env: {
      ANTHROPIC_BASE_URL: BASE_URL,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
      DISABLE_TELEMETRY: "1",
    },
    command: (prompt, resume) => [
      join(MODULES, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
      ...(resume ? ["--continue"] : []),
      ...["-p", prompt],
    ],
    shell: (command) => ({ tool: "Bash", input: { command, description: "A step" } }),
    write: (file_path) => ({ tool: "Write", input: { file_path, content: "one" } }),
    delegate: [
      {
        tool: "Agent",
        input: {
          description: "Count",
          prompt: SUBAGENT_TASK,
          subagent_type: "general-purpose",
          run_in_background: false,
        },
      },
    ],
    fullContextTokens: 990_000,
  },
  codex: {
    files: { ".codex/config.toml": CODEX_CONFIG },
    env: { MOCK_KEY: KEY },
    command: (prompt, resume) => [
      ...[process.execPath, join(MODULES, "@openai/codex/bin/codex.js"), "exec", "-s", "workspace-write"],
      ...(resume ? ["resume", "--last"] : []),
      prompt,
    ],
    shell: (cmd) => ({ tool: "exec", input: `text(await tools.exec_command(${JSON.stringify({ cmd })}))` }),
    write: (path) => ({
      tool: "exec",
      input: `text(await tools.apply_patch(${JSON.stringify(`*** Begin Patch\n*** Add File: ${path}\n+one\n*** End Patch`)}))`,
    }),
    delegate: [
      {
        tool: "spawn_agent",
        namespace: "collaboration",
        input: { task_name: "count", message: SUBAGENT_TASK, fork_turns: "none" },
      },
      { tool: "wait_agent", namespace: "collaboration", input: { timeout_ms: 30_000 } },
    ],
    fullContextTokens: 990_000,
    /** What a person does on the screen "Hooks need review". */
    approve(home) {
      const file = join(home, ".codex/hooks.json");
      for (const found of findHooks(parseSettings(readFileSync(file, "utf8")))) {
        const { key, digest } = approvalOf(file, found);
        appendFileSync(join(home, ".codex/config.toml"), `[hooks.state."${key}"]\ntrusted_hash = "${digest}"\n`);
      }
    },
  },
  pi: {
    files: {
      ".pi/agent/models.json": JSON.stringify({
        providers: { mock: { baseUrl: BASE_URL, api: "anthropic-messages", apiKey: KEY, models: [{ id: "mock" }] } },
      }),
      ".pi/agent/settings.json": JSON.stringify({
        defaultProvider: "mock",
        defaultModel: "mock",
        enableAnalytics: false,
        compaction: { keepRecentTokens: 10 },
      }),
    },
    env: { PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1", PI_TELEMETRY: "0" },
    command: (prompt, resume) => [
      ...[join(MODULES, `node-linux-${process.arch}/bin/node`), join(MODULES, ".bin/pi")],
      ...(resume ? ["-c"] : []),
      ...["-p", prompt],
    ],
    shell: (command) => ({ tool: "bash", input: { command } }),
    write: (path) => ({ tool: "write", input: { path, content: "one" } }),
    fullContextTokens: 127_000,
  },
  gemini: {
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
      }),
    },
    env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: BASE_URL },
    command: (prompt, resume) => [
      ...[process.execPath, join(MODULES, ".bin/gemini"), "--model", "gemini-2.5-flash", "--yolo", "--skip-trust"],
      ...(resume ? ["--resume", "latest"] : []),
      ...["-p", prompt],
    ],
    shell: (command) => ({ tool: "run_shell_command", input: { command } }),
    write: (file_path) => ({ tool: "write_file", input: { file_path, content: "one" } }),
  },
  copilot: {
    files: { ".copilot/settings.json": "{}" },
    env: {
      COPILOT_OFFLINE: "true",
      COPILOT_AUTO_UPDATE: "false",
      COPILOT_PROVIDER_TYPE: "anthropic",
      COPILOT_PROVIDER_BASE_URL: BASE_URL,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "claude-sonnet-4.5",
    },
    command: (prompt, resume) => [
      ...[join(MODULES, `@github/copilot-linux-${process.arch}/copilot`), "--allow-all-tools"],
      ...(resume ? ["--continue"] : []),
      ...["-p", prompt],
    ],
    shell: (command) => ({ tool: "bash", input: { command, description: "A step" } }),
    write: (path) => ({ tool: "create", input: { path, file_text: "one" } }),
    delegate: [
      { tool: "task", input: { agent_type: "task", name: "count", description: "Count", prompt: SUBAGENT_TASK } },
    ],
  },
  "opencode 1": {
    ...OPENCODE,
    command: (prompt, resume) => [
      ...["bash", "-c", RUN_ATTACHED, join(MODULES, `opencode-linux-${process.arch}/bin/opencode`)],
      ...(resume ? ["-c"] : []),
      ...prompt.split(" "),
    ],
    shell: (command) => ({ tool: "bash", input: { command, description: "A step" } }),
    write: (filePath) => ({ tool: "write", input: { filePath, content: "one" } }),
    delegate: [{ tool: "task", input: { description: "Count", prompt: SUBAGENT_TASK, subagent_type: "general" } }],
  },
  "opencode 2": {
    ...OPENCODE,
    command: (prompt, resume) => [
      ...[join(MODULES, `@opencode/cli-linux-${process.arch}/bin/opencode`), "run"],
      // After a switch, "yes" would be read as its value.
      ...prompt.split(" "),
      ...["--standalone", ...(resume ? ["-c"] : [])],
    ],
    shell: (command) => ({ tool: "shell", input: { command, description: "A step" } }),
    write: (path) => ({ tool: "write", input: { path, content: "one" } }),
    delegate: [{ tool: "subagent", input: { description: "Count", prompt: SUBAGENT_TASK, agent: "general" } }],
  },
};
