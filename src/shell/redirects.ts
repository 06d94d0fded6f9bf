import type { Redirection } from "unbash";
import { shellWord, type Variables, valuesOf } from "./words.ts";

export function inputOf(redirects: readonly Redirection[]): string | undefined {
  const last = redirects.findLast((redirect) => redirect.type !== "Redirect");
  return last?.type === "HereDoc" ? last.body.text : last?.target?.value;
}

export function filesWritten(redirects: readonly Redirection[], variables: Variables): string[] {
  return redirects
    .flatMap((redirect) =>
      redirect.type === "Redirect" && redirect.target && /^&?>[>|]?$/.test(redirect.operator)
        ? valuesOf(shellWord(redirect.target, variables))
        : [],
    )
    .filter((file) => !/^(?:\/dev\/|\$null$|nul$)/i.test(file));
}

export function redirectText(redirect: Redirection): string {
  const descriptor = redirect.descriptor?.type === "FileDescriptor" ? redirect.descriptor.value : "";
  const target = redirect.type === "HereDoc" ? redirect.delimiter : redirect.target;
  const gap = redirect.operator.endsWith("&") || redirect.type === "HereDoc" || descriptor !== "" ? "" : " ";
  return `${descriptor}${redirect.operator}${gap}${target?.text ?? ""}`;
}
