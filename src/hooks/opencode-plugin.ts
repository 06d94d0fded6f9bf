// Runs inside opencode, 1.x as `server` and 2.x as `setup`. Installed copies outlive upgrades, so it only passes events
// to `toldyou hook opencode` and acts on replies.
import { askHook } from "./ask-hook.ts";

const MAX_PARENTS = 8;

interface Reply {
  context?: string;
  denial?: string;
}

interface InSession {
  sessionID: string;
}

interface Part {
  type: string;
  text?: string;
  synthetic?: boolean;
}

interface Server {
  directory: string;
  client: {
    session: {
      get(request: { path: { id: string } }): Promise<{ data?: { parentID?: string } }>;
      messages(request: object): Promise<{ data?: { info: { role: string; error?: unknown }; parts: Part[] }[] }>;
      promptAsync(request: object): Promise<unknown>;
    };
  };
}

interface Context {
  location: { directory: string };
  session: {
    hook<Event>(name: string, handler: (event: Event & InSession) => Promise<void>): Promise<unknown>;
    get(request: InSession): Promise<{ parentID?: string }>;
    context(request: InSession): Promise<{ type: string; content?: Part[] }[]>;
    synthetic(request: InSession & { text: string; resume?: boolean }): Promise<unknown>;
  };
  tool: Pick<Context["session"], "hook">;
}

interface Called {
  tool: string;
  input: unknown;
  result?: { content?: string | Part[]; metadata?: { exit?: unknown } };
  error?: { message: string };
}

const textIn = (parts: Part[] = []) =>
  parts.flatMap(({ type, text, synthetic }) => (type === "text" && !synthetic ? text : [])).join("\n");

/** opencode fails a call or a prompt whose handler throws. */
async function harmless<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

function connect(command: string[], directory: string, parentOf: (id: string) => Promise<string | undefined>) {
  const roots = new Map<string, string>();
  const openings = new Map<string, Promise<Reply>>();

  async function rootOf(id: string, depth = 0): Promise<string> {
    const parent = depth < MAX_PARENTS && (await harmless(() => parentOf(id)));
    return parent ? rootOf(parent, depth + 1) : id;
  }

  async function ask(type: string, id: string, fields: object = {}): Promise<Reply> {
    const sessionID = roots.get(id) ?? (await rootOf(id));
    roots.set(id, sessionID);
    return askHook(command, { type, sessionID, subagent: sessionID === id ? undefined : id, directory, ...fields });
  }

  async function opening(id: string): Promise<string | undefined> {
    if (!openings.has(id)) openings.set(id, ask("session_start", id));
    return (await openings.get(id))?.context;
  }

  async function beforeCall(id: string, tool: string, args: unknown): Promise<void> {
    const { denial } = await ask("tool_call", id, { tool, args });
    if (denial) throw new Error(denial);
  }

  return { ask, opening, beforeCall };
}

async function server(command: string[], { directory, client: { session } }: Server) {
  const parentOf = async (id: string) => (await session.get({ path: { id } })).data?.parentID;
  const { ask, opening, beforeCall } = connect(command, directory, parentOf);
  const lastReply = async (id: string) =>
    (await harmless(() => session.messages({ path: { id }, query: { limit: 4 } })))?.data?.findLast(
      ({ info }) => info.role === "assistant",
    );
  const settings = new Map<string, object>();
  return {
    async "chat.message"(
      { sessionID, agent, model, variant }: InSession & Record<string, unknown>,
      { message, parts }: { message: { id: string }; parts: Part[] },
    ) {
      settings.set(sessionID, { agent, model, variant });
      const text = textIn(parts);
      if (!text) return;
      await opening(sessionID);
      const lastMessage = textIn((await lastReply(sessionID))?.parts);
      const { context } = await ask("prompt", sessionID, { text, lastMessage });
      const ids = { id: `prt_${message.id.slice("msg_".length)}toldyou`, messageID: message.id, sessionID };
      if (context) parts.push({ ...ids, type: "text", text: context, synthetic: true });
    },
    async "experimental.chat.system.transform"({ sessionID }: Partial<InSession>, { system }: { system: string[] }) {
      const text = sessionID && (await opening(sessionID));
      if (text) system.push(text);
    },
    "tool.execute.before": ({ sessionID, tool }: InSession & { tool: string }, { args }: { args: unknown }) =>
      beforeCall(sessionID, tool, args),
    async "tool.execute.after"(
      { sessionID, tool, args }: InSession & { tool: string; args: unknown },
      result?: { output?: string; metadata?: { exit?: unknown } },
    ) {
      const { output, metadata } = result ?? {};
      const { context } = await ask("tool_result", sessionID, { tool, args, output, exit: metadata?.exit });
      if (context && result?.output !== undefined) result.output += `\n\n${context}`;
    },
    async event({ event }: { event: { type: string; properties: InSession } }) {
      if (event.type !== "session.idle") return;
      const id = event.properties.sessionID;
      // The person has interrupted it, or the model has failed.
      if ((await lastReply(id))?.info.error) return;
      const { denial } = await ask("idle", id);
      const body = { ...settings.get(id), parts: [{ type: "text", text: denial, synthetic: true }] };
      if (denial) await harmless(() => session.promptAsync({ path: { id }, body }));
    },
  };
}

async function setup(command: string[], { location, session, tool }: Context): Promise<void> {
  const parentOf = async (sessionID: string) => (await session.get({ sessionID })).parentID;
  const { ask, opening, beforeCall } = connect(command, location.directory, parentOf);
  await tool.hook<Called>("execute.before", (call) => beforeCall(call.sessionID, call.tool, call.input));
  await tool.hook<Called>("execute.after", async ({ sessionID, tool, input, result, error }) => {
    const { content, metadata } = result ?? {};
    const output = error?.message ?? (typeof content === "string" ? content : textIn(content));
    const fields = { tool, args: input, output, exit: metadata?.exit, failed: Boolean(error) };
    const { context } = await ask("tool_result", sessionID, fields);
    if (context) await harmless(() => session.synthetic({ sessionID, text: context }));
  });
  await session.hook<{ prompt: { text: string } }>("prompt", async ({ sessionID, prompt }) => {
    await opening(sessionID);
    const messages = await harmless(() => session.context({ sessionID }));
    const lastMessage = textIn(messages?.findLast(({ type }) => type === "assistant")?.content);
    const { context } = await ask("prompt", sessionID, { text: prompt.text, lastMessage });
    if (context) await harmless(() => session.synthetic({ sessionID, text: context, resume: false }));
  });
  await session.hook<{ system: Part[] }>("context", async ({ sessionID, system }) => {
    const text = await opening(sessionID);
    if (text) system.push({ type: "text", text });
  });
  await session.hook("experimental.idle", async ({ sessionID }) => {
    const { denial } = await ask("idle", sessionID);
    if (denial) await harmless(() => session.synthetic({ sessionID, text: denial }));
  });
}

export function plugin(command: string[]) {
  return {
    id: "toldyou",
    server: (given: Server) => server(command, given),
    setup: (context: Context) => setup(command, context),
  };
}
