import { scan } from "../../upkeep/scan.ts";
import type { Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("scan")
    .option("--path <path>", "", (path: string, paths: string[] = []) => [...paths, path])
    .option("--full")
    .option("--json")
    .action(async (options: { path?: string[]; full?: boolean }) => {
      const { report } = await scan(context.host, context.store, { paths: options.path, full: options.full });
      context.printJson(report);
    });
};
