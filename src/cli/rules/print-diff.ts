import { dirname } from "node:path";
import { partition } from "es-toolkit";
import { findProject } from "../../projects/find-project.ts";
import { dropPatch, pathFrom } from "../../rules/diff.ts";
import type { AuditedRule } from "../../rules/rule-audit.ts";
import { plural } from "../../text/plural.ts";
import { oneLine, terminalSafe } from "../../text/terminal-safe.ts";
import type { Context } from "../context.ts";

/** The patch goes to stdout and all else to stderr. One patch applies in one folder, so it is for the current one. */
export function printDiff(rules: AuditedRule[], { host, note, print, printJson }: Context, json?: boolean): void {
  const dropped = rules.filter(({ drop }) => drop);
  const isIn = (top: string) => (rule: AuditedRule) => !/^(?:\.\.\/|[A-Za-z]:)/.test(pathFrom(top, rule.file));
  const current = findProject(host.cwd).top;
  const [first] = dropped;
  const top = !first || dropped.some(isIn(current)) ? current : findProject(dirname(first.file)).top;
  const [inside, elsewhere] = partition(dropped, isIn(top));
  const patch = dropPatch(inside, top);
  if (json)
    printJson({ folder: top, drops: inside.map(({ id, drop }) => ({ id, reason: drop })), patch: patch.toString() });
  else if (process.stdout.isTTY) print(terminalSafe(patch.toString()));
  else process.stdout.write(patch);
  for (const { file, line, drop } of inside) note(oneLine(`${pathFrom(top, file)}:${line}: ${drop}`));
  if (inside.length === 0) note("No rule is dead or doubled.");
  else
    note(
      oneLine(
        `Nothing was changed. To drop ${plural(inside.length, "rule")}, give this patch to \`git apply\` in ${top}`,
      ),
    );
  for (const folder of new Set(elsewhere.map(({ file }) => findProject(dirname(file)).top))) {
    note(oneLine(`More could go in ${folder}: run this there.`));
  }
}
