import { resolve } from "node:path";
import { FOLDER_OVERRIDES } from "../../agents/agents.ts";
import { type Installation, launcherFile } from "../hooks/launcher.ts";
import type { Job } from "./scheduler.ts";

/** A scheduler starts with almost no environment. Only folders are carried over, by name, so that no key can be. */
export function scanJob({ host, store, program }: Installation): Job {
  const env: Job["env"] = {
    [host.platform === "win32" ? "USERPROFILE" : "HOME"]: host.userHome,
    TOLDYOU_HOME: store.folder,
  };
  for (const name of ["XDG_DATA_HOME", ...FOLDER_OVERRIDES]) {
    const folder = host.env[name];
    // Some agents expand a leading ~ themselves.
    if (folder) env[name] = folder.startsWith("~") ? folder : resolve(host.cwd, folder);
  }
  const launcher = host.platform === "win32" ? [program.node, program.bin] : [launcherFile(store)];
  return { command: [...launcher, "scan", "--auto"], env };
}
