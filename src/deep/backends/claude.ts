import { parseObject } from "../../text/parse-object.ts";
import { type Answer, type Backend, MAX_REQUEST_TOKENS, SYSTEM_PROMPT } from "./backend.ts";
import { type Client, type ClientSetting, withClient } from "./client.ts";

// Not `--bare`, which also turns off a subscription's login, nor `--json-schema`, which works by offering a tool.
const FLAGS = [
  ...["-p", "--output-format", "json", "--system-prompt", SYSTEM_PROMPT],
  ...["--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--safe-mode", "--no-session-persistence"],
];

interface Printed {
  type?: string;
  is_error?: boolean;
  subtype?: string;
  stop_reason?: string;
  result?: string;
  structured_output?: object;
  modelUsage?: object;
  usage?: Partial<Record<`${"input" | "output" | "cache_creation_input" | "cache_read_input"}_tokens`, number>>;
}

export function claudeBackend(setting: ClientSetting): Backend {
  async function ask(client: Client, input: string): Promise<Answer> {
    const model = setting.model ? [`--model=${setting.model}`] : [];
    const ended = await client.run([...FLAGS, ...model], { input, env: await loginOnly(client, setting) });
    // With `verbose` in the person's settings, it prints every message and the result last.
    const printed = [parseObject<Printed | Printed[]>(ended.stdout)].flat().at(-1);
    const refused = printed?.stop_reason === "refusal";
    if (!printed || (!refused && (printed.is_error || ended.exitCode !== 0))) {
      throw client.failure(ended, printed?.result ?? printed?.subtype);
    }
    const { input_tokens = 0, cache_creation_input_tokens = 0, cache_read_input_tokens = 0 } = printed.usage ?? {};
    return {
      ending: refused ? "refused" : printed.stop_reason === "max_tokens" ? "cut off" : "answered",
      text: printed.structured_output ? JSON.stringify(printed.structured_output) : (printed.result ?? ""),
      model: Object.keys(printed.modelUsage ?? {}).at(-1),
      inputTokens: input_tokens + cache_creation_input_tokens + cache_read_input_tokens,
      outputTokens: printed.usage?.output_tokens ?? 0,
    };
  }

  return {
    name: "claude",
    recipient: "Anthropic, through your Claude Code",
    makerOf: "claude-code",
    maxRequestTokens: MAX_REQUEST_TOKENS,
    ask: ({ text }, signal) => withClient("claude", setting, signal, (client) => ask(client, text)),
  };
}

/** Headless, Claude Code bills a key that it finds in the environment even when the person is logged in. */
async function loginOnly(client: Client, { host }: ClientSetting) {
  if (!host.env.ANTHROPIC_API_KEY) return {};
  const env = { ANTHROPIC_API_KEY: undefined };
  const status = await client.run(["auth", "status"], { env });
  return parseObject<{ loggedIn?: boolean }>(status.stdout)?.loggedIn ? env : {};
}
