import { parseObject } from "../../text/parse-object.ts";
import { type Answer, type Backend, MAX_REQUEST_TOKENS, type Question, SYSTEM_PROMPT } from "./backend.ts";
import { type Client, type ClientSetting, withClient } from "./client.ts";

// No one switch removes Codex's tools. They come from its features, its settings, its MCP servers and its catalogue
// of models. The person's config stays in force otherwise, since it may name their provider.
const FEATURES_OFF = [
  ...["hooks", "shell_tool", "unified_exec", "multi_agent", "multi_agent_v2", "code_mode", "code_mode_only", "js_repl"],
  ...["apps", "plugins", "goals", "memories", "sleep_tool", "view_image", "image_generation", "tool_suggest"],
  ...["browser_use", "computer_use", "config_tools", "request_permissions_tool", "send_message_to_user_async"],
];
const SETTINGS = [
  'approval_policy="never"',
  'web_search="disabled"',
  "notify=[]",
  "project_doc_max_bytes=0",
  "skills.include_instructions=false",
  "tools.update_plan.enabled=false",
  "tools.experimental_request_user_input.enabled=false",
];
const MODEL_WITHOUT_TOOLS = {
  shell_type: "disabled",
  tool_mode: null,
  multi_agent_version: null,
  apply_patch_tool_type: null,
  experimental_supported_tools: [],
  supports_search_tool: false,
};

interface Event {
  type?: string;
  item?: { type?: string; text?: string };
  error?: { message?: string };
  usage?: { input_tokens?: number; output_tokens?: number };
}

export function codexBackend(setting: ClientSetting): Backend {
  async function ask(client: Client, { text, schema }: Question): Promise<Answer> {
    const flags = [
      ...["--json", "--ephemeral", "--skip-git-repo-check", "--ignore-rules", "--sandbox", "read-only"],
      ...["--output-schema", client.write("schema.json", JSON.stringify(schema))],
      ...(setting.model ? [`--model=${setting.model}`] : []),
      ...(await toolsOff(client)),
    ];
    const ended = await client.run(["exec", ...flags, "-"], { input: text });
    const events = ended.stdout.split("\n").flatMap((line) => parseObject<Event>(line) ?? []);
    const reply = events.findLast(({ item }) => item?.type === "agent_message")?.item?.text;
    if (ended.exitCode !== 0 || reply === undefined) {
      throw client.failure(ended, events.findLast(({ error }) => error)?.error?.message);
    }
    const { input_tokens = 0, output_tokens = 0 } = events.findLast(({ usage }) => usage)?.usage ?? {};
    return {
      ending: "answered",
      text: reply,
      model: setting.model,
      inputTokens: input_tokens,
      outputTokens: output_tokens,
    };
  }

  return {
    name: "codex",
    recipient: "OpenAI, through your Codex",
    makerOf: "codex",
    maxRequestTokens: MAX_REQUEST_TOKENS,
    ask: (question, signal) => withClient("codex", setting, signal, (client) => ask(client, question)),
  };
}

/** Codex refuses to switch off a feature that its version lacks, so it is first asked what it has. */
async function toolsOff(client: Client): Promise<string[]> {
  async function listed(...args: string[]): Promise<string> {
    const ended = await client.run(args);
    if (ended.exitCode !== 0) throw client.failure(ended);
    return ended.stdout;
  }
  const features = new Set((await listed("features", "list")).match(/^\w+/gm));
  const catalogue = parseObject<{ models?: object[] }>(await listed("debug", "models"));
  const models = catalogue?.models?.map((model) => ({ ...model, ...MODEL_WITHOUT_TOOLS }));
  const servers = parseObject<{ name: string }[]>(await listed("mcp", "list", "--json"));
  const disabled = Array.from(servers ?? [], ({ name }) => `${JSON.stringify(name)}={enabled=false}`);
  const settings = [
    ...SETTINGS,
    `mcp_servers={${disabled.join(",")}}`,
    `model_catalog_json=${JSON.stringify(client.write("models.json", JSON.stringify({ ...catalogue, models })))}`,
    `model_instructions_file=${JSON.stringify(client.write("system.md", SYSTEM_PROMPT))}`,
  ];
  return [
    ...FEATURES_OFF.filter((feature) => features.has(feature)).flatMap((feature) => ["--disable", feature]),
    ...settings.flatMap((one) => ["-c", one]),
  ];
}
