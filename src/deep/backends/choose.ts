import which from "which";
import type { Host, Store } from "../../home/home.ts";
import type { BackendName, DeepSettings } from "../../home/settings/deep.ts";
import { UserError } from "../../text/user-error.ts";
import type { Backend } from "./backend.ts";

/** Each agent's program, by the name of the agent. */
const CLIENTS = { "claude-code": "claude", codex: "codex", gemini: "gemini" } as const;
type ClientName = (typeof CLIENTS)[keyof typeof CLIENTS];

export const isClient = (name: BackendName): name is ClientName => name !== "api" && name !== "local";

export const apiKeyOf = ({ env }: Host) => env.ANTHROPIC_API_KEY?.trim() || undefined;

// An empty path would mean this process's own.
const programOf = ({ env }: Host, name: string) =>
  (env.PATH && which.sync(name, { path: env.PATH, nothrow: true })) || undefined;

/** An installed agent's program. Those of `usedAgents` come first, since their makers have seen that history already. */
export function installedClient(host: Host, usedAgents: string[] = []): ClientName | undefined {
  const byAgent = new Map<string, ClientName>(Object.entries(CLIENTS));
  return [...usedAgents.flatMap((agent) => byAgent.get(agent) ?? []), ...byAgent.values()].find((name) =>
    programOf(host, name),
  );
}

/** For a dry run it need not be able to answer. */
export async function openBackend(
  name: BackendName | undefined,
  { host, store, settings: all }: { host: Host; store: Store; settings: DeepSettings },
  dryRun = false,
): Promise<Backend> {
  if (!name && !dryRun) {
    throw new UserError(
      "a deep scan needs a model, and neither claude, codex nor gemini is installed, nor is ANTHROPIC_API_KEY set.\n" +
        "Use --with local for a server of your own, or --requests DIR to ask a model yourself.",
    );
  }
  const chosen = name ?? "api";
  const ownsSettings = all.backend ? all.backend === chosen : !isClient(chosen);
  const settings = ownsSettings ? all : { ...all, model: undefined, baseUrl: undefined };
  if (chosen === "local") return (await import("./local.ts")).localBackend(settings, dryRun);
  if (chosen === "api") {
    const key = apiKeyOf(host);
    if (!key && !dryRun)
      throw new UserError("the API needs ANTHROPIC_API_KEY.\nSet it, or choose another model with --with.");
    return (await import("./api.ts")).apiBackend(settings, key ?? "");
  }
  const program = programOf(host, chosen);
  if (!program && !dryRun)
    throw new UserError(`${chosen} is not on the PATH.\nInstall it, or choose another model with --with.`);
  const setting = { host, store, program: program ?? chosen, model: settings.model };
  if (chosen === "claude") return (await import("./claude.ts")).claudeBackend(setting);
  if (chosen === "codex") return (await import("./codex.ts")).codexBackend(setting);
  return (await import("./gemini.ts")).geminiBackend(setting);
}
