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

/** How to set up and start each client, and the steps with which a model drives it. */
export const CLIENTS = {
  "claude-code": {
    files: { ".claude/settings.json": JSON.stringify({ permissions: { defaultMode: "default", allow: ["Bash"] } }) },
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
    fullContextTokens: 127_000,
  },
};

export const GEMINI = {
  files: {
    ".gemini/settings.json": JSON.stringify({
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false },
    }),
  },
  env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: BASE_URL },
};
