import { accessSync, constants, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { writeBackup } from "../../backup/write-backup.ts";
import { linkTarget } from "../../home/write-user-file.ts";
import { plural } from "../../text/plural.ts";
import { oneLine } from "../../text/terminal-safe.ts";
import { codeOf, UserError } from "../../text/user-error.ts";
import { isInStore } from "../audit/out-file.ts";
import { confirmed } from "../confirm.ts";
import type { Context, Register } from "../context.ts";

export const register: Register = (program, context) => {
  program
    .command("backup")
    .description("copy the history, your decisions and the settings into one file")
    .argument("<file>", "the file to write; `toldyou merge` reads it")
    .option("--force", "replace the file if it exists")
    .option("--json", "print JSON")
    .action(async (name: string, { force = false, json }: { force?: boolean; json?: boolean }) => {
      const { host, store, note } = context;
      const report = await writeBackup(host, store, await targetFile(context, name, force), { onWait: note });
      const { file, sessions, prompts, lessons, brokenLines } = report;
      if (brokenLines.length > 0) {
        note(`Left out ${plural(brokenLines.length, "line")} of the journal that cannot be read. See: toldyou doctor`);
      }
      if (json) return context.printJson(report);
      const extent = `${plural(sessions, "session")}, ${plural(prompts, "prompt")} and ${plural(lessons, "lesson")}`;
      context.print(`Wrote ${extent} to ${oneLine(file)}.\nIt holds your prompts, unencrypted: keep it private.`);
    });
};

async function targetFile({ host, store, interactive }: Context, name: string, force: boolean): Promise<string> {
  const file = linkTarget(resolve(host.cwd, name));
  try {
    accessSync(dirname(file), constants.W_OK);
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "does not exist" : "cannot be written to";
    throw new UserError(`the folder ${dirname(file)} ${cause}.\nName a file in another.`);
  }
  if (isInStore(store, file)) {
    throw new UserError(`${file} is among toldyou's own files.\nName a file outside ${store.folder}.`);
  }
  const existing = statSync(file, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) throw new UserError(`${file} is not a plain file.\nName a file to write.`);
  if (existing && !force && !(interactive && (await confirmed(`${oneLine(file)} exists. Replace it?`)))) {
    throw new UserError(`${file} exists, and was left as it is.\nName another file, or add --force to replace it.`);
  }
  return file;
}
