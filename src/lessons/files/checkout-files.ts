import { type Dirent, readdirSync } from "node:fs";
import { join } from "node:path";
import { isHomeOrAbove } from "../../projects/folder-name.ts";

const MAX_FOLDERS = 3_000;
const NOT_THE_PROJECTS_OWN =
  /^(?:\..*|node_modules|vendor|third_party|target|dist|venv|site-packages|__pycache__|Pods)$/;

export interface CheckoutFiles {
  /** Files and folders, from the top, with forward slashes. Shallow ones come first. */
  paths: string[];
  /** False if the checkout was too large to list. */
  complete: boolean;
}

/** Lists a checkout without its dependencies, its dot-folders and other checkouts inside it. */
export function checkoutFiles(top: string): CheckoutFiles {
  if (isHomeOrAbove(top)) return { paths: [], complete: false };
  const folders = [""];
  const paths: string[] = [];
  for (const [count, folder] of folders.entries()) {
    if (count === MAX_FOLDERS) return { paths, complete: false };
    const entries = entriesOf(join(top, folder));
    if (folder && entries.some(({ name }) => name === ".git")) continue;
    for (const entry of entries) {
      paths.push(folder + entry.name);
      if (entry.isDirectory() && !NOT_THE_PROJECTS_OWN.test(entry.name)) folders.push(`${folder}${entry.name}/`);
    }
  }
  return { paths, complete: true };
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}
