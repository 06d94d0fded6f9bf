import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The licences of the packages that these bundled files came from.
 * @param {string[]} inputs
 */
export function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(input) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    const whole = readFileSync(join(folder, file ?? "README.md"), "utf8");
    const text = file ? whole : /^[# ]*Licen[cs]e.*/ims.exec(whole)?.[0];
    if (!text) throw new Error(`${name} has no licence text to ship.`);
    return `${name} ${version}\n\n${text.trim()}\n`;
  });
  return ["The bundles in this folder contain code from these packages.\n", ...notices].join(`\n${"-".repeat(80)}\n\n`);
}
