import { escapeRegExp } from "es-toolkit";

const USER_NAME = String.raw`(?!(?:Shared|Public|linuxbrew)\b)[\p{L}\p{N}_-]+(?:\\?\.[\p{L}\p{N}_-]+)*`;
// A Windows account may be a full name, which is known by the backslash after it.
const SPACED_NAME = String.raw`(?:(?<=\\)\p{L}+(?: \p{L}+){1,2}(?=\\)|(?<=:/Users/)\p{Lu}\p{L}+ \p{Lu}\p{L}+(?=/))`;
// A regular expression may escape the slashes of a path.
const HOMES = String.raw`(?:(?:/var|/usr|/export)?\\?/(?:home|Users)\\?/|(?:/?[A-Za-z]:|/mnt/[a-z]|/[a-z])[\\/]+[Uu]sers[\\/]+)`;
const ANY_HOME = `${HOMES}(?:${SPACED_NAME}|${USER_NAME})`;
const PATH_START = String.raw`(?:(?<![\w.~*/)-])|(?<=file://|\\[nt]))`;

/** Writes anybody's home folder as `~`. `userHome` adds one that lies in an unusual place. */
export function homeAsTilde(text: string, userHome?: string): string {
  const own = userHome && userHome.length > 1 ? `${escapeRegExp(userHome)}(?![\\w-])|` : "";
  return text.replace(new RegExp(`${PATH_START}(?:${own}${ANY_HOME})`, "gu"), "~");
}
