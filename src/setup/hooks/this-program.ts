import { packageFile } from "../../package-file.ts";
import type { Program } from "../launcher/launcher.ts";

export function thisProgram(): Program {
  return {
    node: process.execPath,
    bin: packageFile("bin/toldyou.js"),
    piExtension: packageFile("dist/pi-extension.js"),
    opencodePlugin: packageFile("dist/opencode-plugin.js"),
  };
}
