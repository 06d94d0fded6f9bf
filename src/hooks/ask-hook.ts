// For the agents that run plugins in their own process, and have no command hooks.
import { execFile } from "node:child_process";

// The agent itself would wait for ever.
const TIMEOUT_MS = 10_000;

/** The hook's reply to a payload. It is empty if anything goes wrong, as when toldyou has been removed. */
export async function askHook<Reply extends object>(command: string[], payload: object): Promise<Partial<Reply>> {
  const [program = "", ...words] = command;
  try {
    const printed = await new Promise<string>((resolve) => {
      const child = execFile(program, words, { timeout: TIMEOUT_MS, windowsHide: true }, (_, out) => resolve(out));
      // A hook that exits without reading its input would otherwise crash the agent with EPIPE.
      child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
    });
    return { ...JSON.parse(printed) };
  } catch {
    return {};
  }
}
