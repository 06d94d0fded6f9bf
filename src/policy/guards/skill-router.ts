import type { GuardsSettings } from "../../home/settings/guards.ts";
import { commandsIn } from "./commands-in.ts";
import type { GuardCall, GuardFacts, Skill, Verdict } from "./guard.ts";
import { plainWords } from "./prompt/clauses.ts";
import { writtenFiles } from "./written-files.ts";

type Settings = GuardsSettings["skillRouter"];

// Codex cuts a hook's context at about 10,000 characters.
const MAX_ATTACHED_CHARS = 8000;
const PRINTERS = new Set("cat sed head bat nl less more type get-content gc".split(" "));
const FRONT_MATTER = /^---\r?\n[\s\S]*?\n---\r?\n/;

/** Words between single spaces. Chinese and Japanese have none, so each of their characters counts as a word. */
export function spacedWords(text: string): string {
  const plain = plainWords(text).replace(/[\u3040-\u30ff\u4e00-\u9fff]/g, " $& ");
  return ` ${plain.replace(/[^a-z0-9+#à-\u1fff\u3040-\ud7af]+/g, " ").trim()} `;
}

export function skillsCalledFor({ routes }: Settings, prompt: string): string[] {
  const words = spacedWords(prompt);
  const isSaid = (phrase: string) => spacedWords(phrase).trim() !== "" && words.includes(spacedWords(phrase));
  return Object.entries(routes).flatMap(([name, phrases]) => (phrases.some(isSaid) ? [name] : []));
}

export function routeSkills(
  settings: Settings,
  prompt: string,
  facts: GuardFacts,
): { say: string[]; attached: string[] } {
  const say: string[] = [];
  const attached: string[] = [];
  let room = MAX_ATTACHED_CHARS;
  for (const name of skillsCalledFor(settings, prompt)) {
    const skill = facts.skill(name);
    if (!skill) continue;
    if (facts.hasSkill(name)) {
      say.push(`skill-router: the skill "${name}", which you already have, applies to this request.`);
      continue;
    }
    const text = excerpt(skill, room);
    room = Math.max(0, room - text.length);
    say.push(`skill-router: the user's skill "${name}" (${skill.path}) applies to this request.\n\n${text}`);
    attached.push(name);
  }
  return { say, attached };
}

function excerpt({ path, text }: Skill, room: number): string {
  const body = text.replace(FRONT_MATTER, "").trim();
  return body.length <= room ? body : `${body.slice(0, room)}\n[Cut short. Read ${path} for the rest.]`;
}

export function requireSkill({ required }: Settings, call: GuardCall, facts: GuardFacts): Verdict | undefined {
  const name = Object.entries(required).find(([project]) => facts.projects.includes(project))?.[1];
  if (name === undefined || facts.hasSkill(name) || writtenFiles(call, facts).length === 0) return undefined;
  const skill = facts.skill(name);
  const instead = skill
    ? `Load that skill or read ${skill.path}, then make the edit as it says.`
    : "Load that skill, then make the edit as it says. If you have no such skill, stop and tell the user.";
  return {
    kind: "deny",
    subject: `an edit without the skill "${name}"`,
    reason: `skill-router: this project needs the skill "${name}" before any edit. ${instead}`,
  };
}

/** The routed or required skills that the agent loads by itself with this call: `hasSkill` is true of them afterwards. */
export function skillsLoadedBy({ skillRouter }: GuardsSettings, call: GuardCall): string[] {
  if (!skillRouter.enabled) return [];
  const names = new Set([...Object.keys(skillRouter.routes), ...Object.values(skillRouter.required)]);
  const invoked = call.tool === "skill" ? (call.input?.skill ?? call.input?.name) : undefined;
  const read = (call.tool === "read" ? call.paths : filesPrintedBy(call)).map(
    (path) => `/${path.replaceAll("\\", "/")}`,
  );
  return [...names].filter((name) => {
    const file = name.endsWith(".md") ? name.replace(/^[~.]\//, "") : `/${name.split(":").at(-1)}/SKILL.md`;
    return (
      (typeof invoked === "string" && `:${invoked}`.endsWith(`:${name}`)) || read.some((path) => path.endsWith(file))
    );
  });
}

/** The files whose text the agent gets to see: not those sent to a file or through a filter such as `wc`. */
function filesPrintedBy(call: GuardCall): string[] {
  const commands = commandsIn(call);
  const filtered = new Set(commands.flatMap(({ program, fedBy }) => (PRINTERS.has(program) ? [] : fedBy)));
  return commands.flatMap((command) => {
    const { program, expanded, writes, folder, layers } = command;
    const hidden =
      writes.length > 0 || filtered.has(command) || layers.flat().some((word) => /^(?:1|&)?> ?\/dev\/null/.test(word));
    if (!PRINTERS.has(program) || hidden || expanded.some((word) => /^-i|^--in-place/.test(word))) return [];
    return expanded.slice(1).map((word) => (folder ? `${folder}/${word}` : word));
  });
}
