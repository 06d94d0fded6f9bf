import { Features, type Vector } from "../../model/features.ts";
import { readsAsError } from "../../shell/output.ts";
import { words } from "../../text/tokens.ts";
import { commandsIn, isEdit, type SessionMoment } from "./calls.ts";
import { type Diagnosis, quotedIn } from "./diagnose.ts";
import { hasWord, headOf, isReader, isScaffolding } from "./programs.ts";
import { withoutNames } from "./signature.ts";

const OUTPUT_END_CHARS = 200;
const SHELL_SPEAKS = /^\S*(?:sh|\(eval\)):/;

const features = new Features();
const size = (count: number) => Math.ceil(Math.log2(1 + count));

/** What the model sees of a failure: its words, its shape, and what the agent did next. Valid until the next call. */
export function featuresOf(diagnosis: Diagnosis, after: SessionMoment[]): Vector {
  const { call, output, command, line, subject, fix, passedAfter, findings, sandboxed, moved } = diagnosis;
  const { text = "", exitCode } = call;
  const named = subject || quotedIn(line);
  const ends = `${output.slice(0, OUTPUT_END_CHARS)} ${output.slice(OUTPUT_END_CHARS).slice(-OUTPUT_END_CHARS)}`;
  const role = isReader(command) ? "reader" : isScaffolding(command) ? "scaffolding" : "other";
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
    "path is elsewhere": diagnosis.cause === "wrong folder",
    "refused in a sandbox": diagnosis.cause?.startsWith("sandbox") === true,
    findings,
    sandboxed,
    moved,
    fixed: fix !== null,
  };
  features.clear();
  for (const [name, holds] of Object.entries(flags)) features.add(name, Number(holds));
  return features
    .add(`exit ${exitCode ?? "none"}`)
    .add(`role ${role}`)
    .add(`lines ${size(output.split("\n").length)}`, 0.5)
    .add(`commands ${size(commandsIn(call).length)}`, 0.5)
    .add(`then ${fix?.kind ?? passedAfter}`)
    .addWords("line", words(withoutNames(line)), { weight: 2.5 })
    .addWords("output", words(ends), { longest: 1, weight: 1.5 })
    .addWords("head", words(headOf(command).join(" ")))
    .view();
}
