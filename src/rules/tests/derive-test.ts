import type { Statement } from "../../lessons/files/statements.ts";
import type { RuleTest } from "../../lessons/rule-test.ts";
import { commandPattern, globOf, milderForm, type Name, tellingWord } from "./names.ts";
import { type Ban, type RuleReading, readRule } from "./read-rule.ts";

const LOOKS_AT_FILES = /^(?:e?grep|rg|cat|head|tail|sed|awk|less)\b/;
/** To choose one of these is to ban the others. */
const PACKAGE_MANAGERS = [
  ["npm", "pnpm", "yarn", "bun"],
  ["pip", "uv", "poetry"],
];
const CHOICE =
  /^\W*(?:(?:we|always|only|you must|must) )*use (?:only )?`?(\w+)`?(?: exclusively| only| (?:as|for) (?:the |our |all )?(?:python )?(?:package|dependenc)\w*(?: manage\w+)?)?[.!]?$/i;

export interface DerivedTest {
  reading: RuleReading;
  test?: RuleTest;
  /** What it bans may be a name in the code and no program at all, unless the history shows it being run. */
  guessed: boolean;
  /** If no call or prompt holds one of these words, nothing that the rule is about came up. Empty if none can show that. */
  subjects: string[];
}

/** The test that a rule's own words give. */
export function deriveTest(rule: Pick<Statement, "text" | "under">): DerivedTest {
  const reading = readRule(rule);
  const words = reading.names.map(tellingWord);
  const subjects = reading.ordersUnnamed || words.includes(undefined) ? [] : words.flatMap((word) => word ?? []);
  const test = banTest(reading) ?? orderTest(reading) ?? choiceTest(rule.text);
  const guessed = reading.bans.length > 0 && reading.bans.every(({ name }) => name.kind === "word");
  return { reading, test, guessed, subjects };
}

function banTest({ bans, wanted, saysMore, order }: RuleReading): RuleTest | undefined {
  const sure = bans.filter(({ conditional }) => !conditional);
  const [first, ...others] = sure.length > 0 ? sure : bans;
  if (!first) return undefined;
  // One set of triggers cannot hold both a command and "this file, but only when edited".
  const tested = [first, ...others.filter((ban) => groupOf(ban) === groupOf(first))];
  const banned = tested.map(({ name }) => name);
  const commands = wanted.filter(({ kind }) => kind !== "tool").map(({ text }) => text);
  const tools = wanted.filter(({ kind }) => kind === "tool").map(({ text }) => text);
  const flags = {
    ...(first.conditional && { conditional: true }),
    ...((saysMore || order || tested.length < bans.length) && { partial: true }),
  };
  if (first.name.kind === "path") {
    const pathPatterns = banned.map(({ text }) => globOf(text));
    const keeps = { commandPatterns: commands.map(commandPattern) };
    const looks = first.tools.includes("read") ? {} : { pathPatterns, toolNames: ["read"] };
    return { forbids: { pathPatterns, toolNames: first.tools }, keeps: commands.length > 0 ? keeps : looks, ...flags };
  }
  const milder = first.name.kind === "tool" ? [] : banned.flatMap(milderForms);
  const kept = [...new Set([...commands, ...milder].map(commandPattern))];
  const keeps = kept.length > 0 ? { commandPatterns: kept } : tools.length > 0 ? { toolNames: tools } : {};
  if (first.name.kind === "tool") return { forbids: { toolNames: banned.map(({ text }) => text) }, keeps, ...flags };
  const onFiles = banned.some(({ text }) => LOOKS_AT_FILES.test(text));
  const commandPatterns = banned.map(({ text }) => bannedPattern(text, commands));
  return { forbids: { commandPatterns }, keeps, ...flags, ...(onFiles && { onFiles }) };
}

const groupOf = ({ name: { kind }, tools }: Ban) => (kind === "path" ? tools.join() : kind === "tool");

function milderForms({ text }: Name): string[] {
  if (/^--(?:no-verify|amend|no-gpg-sign)$/.test(text)) return ["git commit"];
  return [milderForm(text) ?? []].flat();
}

/** "Run `pytest -x`, never bare `pytest`" does not ban the form that it asks for, nor `python3` when it bans `python`. */
function bannedPattern(command: string, wanted: string[]): string {
  const [, branch] = /^git push origin (main|master)$/.exec(command) ?? [];
  const pattern = branch ? `^git push (?:.* )?(?:HEAD:)?${branch}(?: |$)` : commandPattern(command);
  const allowed = wanted.filter((text) => text !== command && new RegExp(pattern).test(text));
  return `^${allowed.map((text) => `(?!${commandPattern(text).slice(1)})`).join("")}${pattern.slice(1)}`;
}

function orderTest({ order, saysMore }: RuleReading): RuleTest | undefined {
  if (!order) return undefined;
  // The same script with other flags, or through `run`, is still that script.
  const scripts = order.first.flatMap(({ text }) => {
    const plain = text.replace(/ (?:-(?!m )|\.\/\.\.\.|\.$).*/, "");
    return [
      plain,
      plain.replace(/^(npm|pnpm|yarn|bun|mise) (run )?/, (_, tool, run) => `${tool} ${run ? "" : "run "}`),
    ];
  });
  return {
    forbids: { commandPatterns: order.before.map(commandPattern) },
    keeps: {},
    // `test:ci` will do for `test`.
    first: {
      commandPatterns: [...new Set(scripts)].map((text) => commandPattern(text).replace(/\(\?: \|\$\)$/, "(?:[ :]|$)")),
    },
    ...(order.conditional && { conditional: true }),
    ...(saysMore && { partial: true }),
  };
}

function choiceTest(text: string): RuleTest | undefined {
  const chosen = CHOICE.exec(text)?.[1]?.toLowerCase() ?? "";
  const rivals = PACKAGE_MANAGERS.find((group) => group.includes(chosen))?.filter((name) => name !== chosen);
  if (!rivals) return undefined;
  const commandPatterns = rivals.map((name) => `^${name} (?:install|i|ci|add|remove)(?!.* -g)(?: |$)`);
  return { forbids: { commandPatterns }, keeps: { commandPatterns: [commandPattern(chosen)] } };
}
