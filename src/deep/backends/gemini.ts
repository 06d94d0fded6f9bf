import { realpathSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import fastGlob from "fast-glob";
import { gemini } from "../../agents/gemini.ts";
import { readText } from "../../home/read-text.ts";
import { parseObject } from "../../text/parse-object.ts";
import { type Answer, type Backend, MAX_REQUEST_TOKENS, SYSTEM_PROMPT } from "./backend.ts";
import { type Client, type ClientSetting, withClient } from "./client.ts";

// A folder's settings outrank the person's own, and leave their login and an administrator's settings in force.
const FOLDER_SETTINGS = {
  hooksConfig: { enabled: false },
  tools: { core: [], sandbox: false },
  skills: { enabled: false },
  context: { includeDirectoryTree: false },
};
// A tool that is denied outright is not offered either.
const POLICY = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n';

interface Printed {
  response?: string;
  error?: { message?: string };
  stats?: { models?: Record<string, { tokens?: { prompt?: number; candidates?: number } }> };
}

export function geminiBackend(setting: ClientSetting): Backend {
  async function ask(client: Client, input: string): Promise<Answer> {
    client.write(".gemini/settings.json", JSON.stringify(FOLDER_SETTINGS));
    const flags = [
      ...["--output-format", "json", "--policy", client.write("policy.toml", POLICY)],
      ...["--extensions", "none", "--allowed-mcp-server-names", "none"],
      ...(setting.model ? [`--model=${setting.model}`] : []),
    ];
    const env = { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_SYSTEM_MD: client.write("system.md", SYSTEM_PROMPT) };
    const ended = await client.run(flags, { input, env }).finally(() => removeSessions(setting, client.folder));
    // A failure is printed on stderr, after any warnings.
    const printed = parseObject<Printed>(ended.stdout || ended.stderr.slice(ended.stderr.lastIndexOf("\n{") + 1));
    if (ended.exitCode !== 0 || printed?.error || printed?.response === undefined) {
      throw client.failure(ended, printed?.error?.message);
    }
    // A small model may have chosen the one that answers, and is listed before it.
    const [model, usage] = Object.entries(printed.stats?.models ?? {}).at(-1) ?? [];
    const { prompt = 0, candidates = 0 } = usage?.tokens ?? {};
    return { ending: "answered", text: printed.response, model, inputTokens: prompt, outputTokens: candidates };
  }

  return {
    name: "gemini",
    recipient: "Google, through your Gemini CLI",
    makerOf: gemini.name,
    maxRequestTokens: MAX_REQUEST_TOKENS,
    ask: ({ text }, signal) => withClient("gemini", setting, signal, (client) => ask(client, text)),
  };
}

/** Gemini CLI cannot be told to save no session. It keeps each folder's apart, beside a file that names the folder. */
function removeSessions({ host }: ClientSetting, folder: string): void {
  const markers = fastGlob.sync("{tmp,history}/*/.project_root", { cwd: gemini.home(host), absolute: true, dot: true });
  // On Windows it writes the name in lower case.
  const names = [folder, realpathSync(folder)].map((name) => name.toLowerCase());
  for (const marker of markers) {
    if (names.includes(readText(marker)?.trim().toLowerCase() ?? ""))
      rmSync(dirname(marker), { recursive: true, force: true });
  }
}
