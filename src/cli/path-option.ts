import { Option } from "commander";

export function pathOption(description: string): Option {
  return new Option("--path <path>", description).argParser((path, earlier: string[] = []) => [...earlier, path]);
}
