import { hash } from "node:crypto";

/** A stable id for the given parts: 64 bits, so that millions of moments do not collide. */
export function shortId(...parts: (string | number)[]): string {
  return hash("sha1", parts.join("\0")).slice(0, 16);
}
