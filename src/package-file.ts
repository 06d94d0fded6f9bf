import { fileURLToPath } from "node:url";

/** A file shipped in the package. This module sits one folder below the root both in src/ and in dist/. */
export function packageFile(relativePath: string): string {
  return fileURLToPath(new URL(`../${relativePath}`, import.meta.url));
}
