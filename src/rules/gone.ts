// A wrong "gone" has `rules --diff` drop a good rule, so a name is gone only if it can be nothing but a missing one.
import { existsSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { escapeRegExp, memoize } from "es-toolkit";
import { readText } from "../home/read-text.ts";
import { checkoutFiles } from "../lessons/files/checkout-files.ts";
import type { WrittenRule } from "../lessons/files/written-rules.ts";
import { parseObject } from "../text/parse-object.ts";
import type { Name } from "./tests/names.ts";

/** Then the rule is about something that should not exist, or does not yet. */
const NEED_NOT_EXIST =
  /\b(?:creat\w*|generat\w*|writ(?:e|es|ten)|sav\w+|stor\w+|output\w*|put|place|go(?:es)? (?:in|into|to|under)|belongs?|add|commit|ignored?|gitignored|e\.g|example|such as|like|if|optional|removed|deleted|renamed|no longer|instead of)\b/i;
const MADE_LATER =
  /(?:^|\/)(?:\.git|\.env[^/]*|node_modules|dist|build|out|target|tmp|coverage|\.?venv|logs?|foo|path\/to)(?:\/|$)|\.local\b/;
const SCRIPT = /^(?:(?:npm|pnpm|yarn|bun) run|(make)) ([a-z][\w:-]*)(?: |$)/;

/** Finds the paths and scripts that a project's rule names and that its checkout lacks. */
export function goneFinder(): (rule: WrittenRule, names: Name[]) => string[] {
  const filesOf = memoize(checkoutFiles);
  const textsOf = memoize((key: string) => {
    const [top = "", name = ""] = key.split("\0");
    const paths = filesOf(top).paths.filter((path) => new RegExp(name).test(posix.basename(path)));
    return paths.map((path) => textOf(join(top, path)));
  });

  function lacksPath(top: string, file: string, written: string): boolean {
    const path = written.replace(/^\.\/|\/$/g, "");
    if (/^[~/]|^\.\.|[*<>{}[\]]|[A-Z]{4}-|\.(?:com|org|io|dev)\//.test(written) || MADE_LATER.test(path)) return false;
    // `origin/main` and `owner/name` are no paths, and a bare `index.ts` may be any file's name.
    const isPath =
      /\/$|\/.*\.\w+$/.test(written) || (path.includes("/") && existsSync(join(top, path.split("/")[0] ?? "")));
    if (!isPath || [top, dirname(file)].some((folder) => existsSync(join(folder, path)))) return false;
    const { paths, complete } = filesOf(top);
    const ignored = textOf(join(top, ".gitignore"))
      .split(/\r?\n/)
      .map((line) => line.replace(/^\/|\/\**$/g, ""));
    if (!complete || ignored.some((line) => line && `/${path}/`.includes(`/${line}/`))) return false;
    const ending = new RegExp(`(?:^|/)${escapeRegExp(path)}(?:\\.\\w+)?$`);
    return !paths.some((one) => ending.test(one));
  }

  function lacksScript(top: string, command: string): boolean {
    const [, make, script] = SCRIPT.exec(command) ?? [];
    if (!script || !filesOf(top).complete) return false;
    const texts = textsOf(`${top}\0${make ? "^(?:GNUm|[Mm])akefile$|\\.mk$" : "^package\\.json$"}`);
    if (texts.length === 0) return false;
    if (make) return !texts.some((text) => text.includes(script) || /^(?:-?include |[\w-]*%)/m.test(text));
    // Other package managers also run a dependency's program by its name.
    const isKnown = (text: string) => {
      const { scripts } = parseObject<{ scripts?: object }>(text) ?? { scripts: { [script]: "" } };
      return script in Object(scripts) || existsSync(join(top, "node_modules/.bin", script));
    };
    return !texts.some(isKnown);
  }

  return ({ file, text, source: { top } }, names) => {
    if (!top) return [];
    const mayBeAbsent = NEED_NOT_EXIST.test(text.replace(/`[^`]*`/g, ""));
    const isGone = ({ kind, text: name }: Name) => {
      if (kind === "path") return !mayBeAbsent && lacksPath(top, file, name);
      const script = /^(?:(?:bash|sh|node|python3?|bun|tsx) )?((?:\.\/|[\w-]+\/)[\w./-]+\.\w+)(?: |$)/.exec(name)?.[1];
      return script ? lacksPath(top, file, script.includes("/", 2) ? script : `./${script}`) : lacksScript(top, name);
    };
    return [...new Set(names.filter(isGone).map((name) => name.text))];
  };
}

function textOf(file: string): string {
  try {
    return readText(file) ?? "";
  } catch {
    return "";
  }
}
