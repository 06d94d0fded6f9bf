import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createStore, type Host, PRIVATE_FILE, type Store } from "../home/home.ts";
import { readText } from "../home/read-text.ts";
import { UserError } from "../text/user-error.ts";

/** Opens text in the person's editor, and gives what they saved. The caller removes the file once that is safe. */
export function editInEditor(store: Store, name: string, text: string, host: Host): { file: string; saved: string } {
  createStore(store);
  const file = join(store.state, name);
  writeFileSync(file, text, { mode: PRIVATE_FILE });
  const windows = host.platform === "win32";
  const editor = host.env.VISUAL || host.env.EDITOR || (windows ? "notepad" : "vi");
  // The setting is a command line, such as `code --wait`. The file goes by a variable, so it needs no quoting.
  // Without the trap, a Ctrl-C that the editor survives would end its shell, and lose the edit.
  const command = windows ? `${editor} "%TOLDYOU_EDIT%"` : `trap : INT; ${editor} "$TOLDYOU_EDIT"`;
  const { status } = spawnSync(command, {
    shell: true,
    stdio: "inherit",
    env: { ...host.env, TOLDYOU_EDIT: file },
  });
  if (status !== 0) throw new UserError(`the editor (${editor}) failed, so nothing changed.\nSet $EDITOR to another.`);
  return { file, saved: readText(file) ?? "" };
}
