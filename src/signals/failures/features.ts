import { takeWhile } from "es-toolkit";
import { Features, type Vector } from "../../model/features.ts";
import { readsAsError, SHELL_SPEAKS } from "../../shell/output.ts";
import { words } from "../../text/tokens.ts";
import { commandsIn, hasWorked, isEdit, type SessionMoment } from "./calls.ts";
import { type Diagnosis, quotedIn } from "./diagnose.ts";
import { hasWord, headOf, isQuestion, isReader, isScaffolding } from "./programs.ts";
import { ABOUT_EXISTENCE, withoutNames } from "./signature.ts";

const OUTPUT_END_CHARS = 200;
// Classes of words carry over to tools that the labels have never met, where single words do not.
const NAMES_A_CHECK = /test|spec|lint|check|build|compile|fmt|format|verify|validate|\b(?:vet|tsc|ci)\b/;
const SOUNDS_LIKE_AN_OUTAGE =
  /timed? ?out\b|ETIMEDOUT|ECONN|connection (?:reset|refused|closed)|(?:to|not) connect|resolve host|name resolution|ENOTFOUND|rate limit|\b(?:429|50[0-4])\b|unavailable|h[au]ng up|try again/i;
const SAYS_WHAT_TO_DO = /\b(?:must|requires?d?|please|instead|did you mean|(?:use|run|try|set|pass) [`'"-])/i;
const FORBIDS =
  /not (?:allowed|permitted|supported|enabled)|denied|forbidden|blocked|disabled|deprecated|refus|policy|unsupported/i;

const features = new Features();
const size = (count: number) => Math.ceil(Math.log2(1 + count));

/** What the model sees of a failure: its words, its shape, and what the agent did next. Valid until the next call. */
export function featuresOf(diagnosis: Diagnosis, after: SessionMoment[]): Vector {
  const { call, output, command, line, subject, fix, passedAfter, findings, sandboxed, moved } = diagnosis;
  const { text = "", exitCode } = call;
  const named = subject || quotedIn(line);
  const ends = `${output.slice(0, OUTPUT_END_CHARS)} ${output.slice(OUTPUT_END_CHARS).slice(-OUTPUT_END_CHARS)}`;
  const role = isReader(command) ? "reader" : isScaffolding(command) ? "scaffolding" : "other";
  const head = headOf(command).join(" ");
  const soon = takeWhile(after.slice(0, 3), (next) => !isEdit(next));
  // In a sandbox, the words of an outage mostly mean that it has no network.
  const isOutage = !diagnosis.cause && SOUNDS_LIKE_AN_OUTAGE.test(findings ? line : `${line} ${ends}`);
  const flags = {
    "no output": output === "",
    "no error line": line === "",
    "reads as an error": readsAsError(line),
    "the shell speaks": SHELL_SPEAKS.test(line),
    "the program speaks": line.startsWith(`${command.program}: `),
    "names an argument": named !== "" && hasWord(command, named),
    "names a flag": /(?:^|[\s'"`])--?[a-z]/i.test(line),
    "shows usage": /\busage\b|--help\b/i.test(output),
    "silences errors": /2> ?(?:\/dev\/null|\$null)/.test(text),
    "inline script": /<<| -[ce] /.test(text) && /<std|<string>|\[eval|\[stdin/.test(output),
    "an edit follows": after.slice(0, 4).some(isEdit),
    "tried again":
      !fix && !passedAfter && role === "other" && soon.some((next) => hasWorked(next) && next.text?.includes(head)),
    "looks it up": soon.some((next) => /--help\b|\bwhich |command -v|--version/.test(next.text ?? "")),
    "edits at once": soon.length === 0 && after.length > 0,
    "path is elsewhere": diagnosis.cause === "wrong folder",
    "refused in a sandbox": diagnosis.cause?.startsWith("sandbox") === true,
    "a check": NAMES_A_CHECK.test(command.argv.slice(0, 4).join(" ")),
    "a question": isQuestion(command),
    "says what to do": SAYS_WHAT_TO_DO.test(ends),
    forbids: FORBIDS.test(line),
    "about what exists": ABOUT_EXISTENCE.test(line),
    explained: diagnosis.cause !== null && diagnosis.cause !== "missing path",
    findings,
    sandboxed,
    moved,
    fixed: fix !== null,
  };
  features.clear();
  for (const [name, holds] of Object.entries(flags)) features.add(name, Number(holds));
  return features
    .add(sandboxed ? "no network" : "an outage", isOutage ? 2 : 0)
    .add(`exit ${exitCode ?? "none"}`)
    .add(`role ${role}`)
    .add(`lines ${size(output.split("\n").length)}`, 0.5)
    .add(`commands ${size(commandsIn(call).length)}`, 0.5)
    .add(`then ${fix?.kind ?? passedAfter}`)
    .addWords("line", words(withoutNames(line)), { weight: 2.5 })
    .addWords("output", words(ends), { longest: 1, weight: 1.5 })
    .addWords("head", words(head))
    .view();
}
