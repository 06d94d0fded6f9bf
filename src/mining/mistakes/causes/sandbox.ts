import type { Cause, Symptom } from "./cause.ts";

const REFUSED = "(?:[Oo]peration not permitted|EPERM|Read-only file system|EROFS)";
const REFUSED_OR_DENIED =
  "(?:[Oo]peration not permitted|EPERM|Read-only file system|EROFS|[Pp]ermission denied|EACCES)";
const ESCALATE = "Ask to run it outside the sandbox from the start.";

/** Codex sandboxes by default. For the others, only the way out shows that there was a sandbox. */
function isSandboxed({ failure: { call }, output, fix }: Symptom): boolean {
  if (call.escalated) return false;
  return call.agent === "codex" || /sandbox/i.test(output) || fix?.change.kinds.includes("escalation") === true;
}

const sandbox = {
  holds: isSandboxed,
  sharing: [["agent"]],
  mendedBy: ["escalation"],
  clarity: 0.8,
} satisfies Partial<Cause>;

export const SANDBOX_CAUSES: Cause[] = [
  {
    ...sandbox,
    name: "sandbox: port",
    says: [new RegExp(`\\b(?:listen|bind|socket)\\b.{0,60}?${REFUSED}`), /SocketException: Operation not permitted/],
    reason: "The agent's sandbox does not let a process listen on a port.",
    advice: "Ask to run anything that starts a server outside the sandbox from the start.",
  },
  {
    ...sandbox,
    name: "sandbox: .git",
    errorTrigger: () => `\\.git/.*${REFUSED_OR_DENIED}`,
    says: [new RegExp(`\\.git/.{0,200}?${REFUSED_OR_DENIED}`)],
    reason: "The agent's sandbox does not let git write to `.git`.",
    advice: "Ask to run git commands that write outside the sandbox from the start.",
  },
  {
    ...sandbox,
    name: "sandbox: cache",
    errorTrigger: () => `[Cc]ache.*${REFUSED_OR_DENIED}`,
    says: [
      new RegExp(
        `(?:[Cc]ache|/pkg/mod|/\\.(?:npm|m2|gradle|cargo|nuget|gem|bundle|bun)\\b).{0,250}?${REFUSED_OR_DENIED}`,
      ),
      new RegExp(`${REFUSED}.{0,100}?(?:[Cc]ache|/\\.npm\\b)`),
    ],
    mendedBy: ["environment", "escalation"],
    reason: "The agent's sandbox does not let tools write to their caches outside the workspace.",
    advice: "Point the cache at a writable folder, or ask to run outside the sandbox.",
  },
  {
    ...sandbox,
    name: "sandbox: network",
    says: [
      /no such host|[Cc]ould(?: not|n't) resolve host(?:name)?|ENOTFOUND|EAI_AGAIN|UnknownHostException|dns error/,
      /failure in name resolution|nodename nor servname provided|Name or service not known|[Nn]etwork is unreachable/,
      /error connecting to (?=[\w.]+$)|connect: operation not permitted|connect EPERM/m,
    ],
    reason: "The agent's sandbox has no network.",
    advice: "Ask to run commands that need the network outside the sandbox from the start.",
  },
  {
    ...sandbox,
    name: "sandbox",
    says: [new RegExp(REFUSED), /Sandbox\(?Denied|failed in sandbox|bwrap: .{10,60}/],
    sharing: [["agent", "program"], ["agent"]],
    mendedBy: ["environment", "escalation"],
    clarity: 0.55,
    reason: "The agent's sandbox refuses what {program} needs.",
    advice: ESCALATE,
  },
];
