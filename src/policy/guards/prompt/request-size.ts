import { anyOf, holding, opening } from "./any-of.ts";
import { type Clause, clausesOf, sentencesOf } from "./clauses.ts";

const RESHAPE = opening(
  `refactor re-?architect restructure reorgani[sz]e redesign overhaul migrate modulari[sz]e
  refactoriza reescribe migra refatora reescreva refactorise réécris refaktoriere отрефактори перепиши`,
);
const BUILD = opening(
  "build implement create add develop write rewrite make(?!_sure) set_up port convert implementa crea construye crie implémente implementiere baue erstelle реализуй создай",
);
const CHANGE = opening("rename replace move split extract update change switch convert port");
const LARGE_THING = new RegExp(
  `^\\S+ (?:(?!${anyOf("to in into inside within for on of from about with that sure the")} )\\S+ ){0,5}${anyOf(
    `app application feature system service module dashboard website site api backend frontend pipeline framework library plugin integration
    platform engine layer cli sdk server subsystem flow authentication panel tool page
    project monorepo microservice package extension bot game scraper compiler parser client`,
  )}s?(?:$|[.!?:]| ${anyOf("to in for on of from with that which where using so called named")} )`,
);
// "Build the app" means compile it; "implement the app" and "build the new app" do not.
const MAKES_THE =
  /^(implement|create|develop|add|rewrite|build out|\S+(?= the (?:new|whole|full|\S+ (?:feature|system|module|dashboard))\b)) the /;
const EVERYWHERE = holding(
  `across_(?:the|all|every) throughout everywhere (?:whole|entire)_(?:[a-z]+_)?(?:code_?base|repo|repository|project|app|suite) from_scratch multi-?file
  (?:multiple|several|many)_(?:files|modules|packages|services)`,
);
const NAMES_RESHAPING =
  /^(?:(?:(?:start|we need) )?an? (?:\S+ ){0,2}(?:refactor|rewrite|redesign|migration) of|(?:convert|port) (?:the|this|our) (?:code ?base|repo|project|app|backend|frontend|api|server|service|library) |(?:split|break up|extract|move) .{1,60} into (?!th(?:e|at|is) )(?:\S+ ){0,2}(?:package|modules|service|crate|layer|library))/;
const ALL_PARTS = holding(
  "(?:all|every)_(?:(?:of_)?(?:the|our)_)?(?:[a-z]+_)?(?:files|modules?|packages?|services?|components?|endpoints?|callers|call_sites|usages)",
);
// "Refactor that too" follows up on something already discussed, and "build is green" asks for nothing.
const NO_NEW_OBJECT =
  /^\S+(?:$|[.!?]| (?:[→=/|]|is|are|was|fail\w*|(?:it|that|this|them)(?: too| as well| properly)?(?:$|[.!?])))/;
const SMALL = holding(
  `typos? tiny small quick(?:ly)? minor one-?liner? (?:this|that|the|a|one|single)_(?:[^_]+_)?(?:line|function|method|variable|comment|sentence|paragraph|word|message|title|description|loop|test)
  (?:this|that|one|single)_file readme wording my_(?:comment|reply|message|answer) the_(?:spec|text|post|draft|docs?|prompt|history|commits?)`,
);
// "... with a backend, a UI and tests"
const LISTS_PARTS = /(?: with| including|:) [^,.\n]{2,40}, [^.\n]{2,80} and /;
const EDIT = opening("fix rename change correct update add remove delete replace bump edit tweak");
const FILE_NAME = /(?<![\w-])(?!(?:next|node|vue|nuxt|three)\.js)[\w-]+\.[a-z]{1,4}\b/g;
const MANY_FILES = 3;
// A request opens its prompt. Further down, such verbs mostly stand in pasted reviews and notes.
const REQUEST_CHARS = 600;
const UNSPACED_LARGE =
  /^(?:[请請]你?|[帮幫]我)?(?:重[构構].{2}|(?:实现|實作|實現|开发|開發).{0,20}(?:系[统統]|模[块組]))|(?:全体|モジュール).{0,10}リファクタ(?:リング)?して|리팩[터토]링\s?해/;

/** Whether a prompt, in `plainWords`, asks for a build or a refactor of several files. */
export function isLargeRequest(plain: string): boolean {
  // "Suggest how to split it" asks for ideas, and "can we restructure it in any way?" for an opinion.
  if (
    /\b(?:suggest|recommend) (?:how|what|ways)\b|\bin any way\b|\bwhat do you think\b|\bright\?$|\bjust thinking\b/.test(
      plain,
    )
  )
    return false;
  const manyFiles = new Set(plain.match(FILE_NAME)).size >= MANY_FILES;
  return sentencesOf(plain.slice(0, REQUEST_CHARS)).some((sentence) =>
    clausesOf(sentence).some(
      (clause) => clause.mood === "order" && (isLarge(clause, manyFiles) || buildsParts(clause, sentence)),
    ),
  );
}

export function isSmallEdit({ text }: Clause): boolean {
  return EDIT.test(text) && isSmall(text);
}

function isLarge({ text, unspaced }: Clause, manyFiles: boolean): boolean {
  if (unspaced) return UNSPACED_LARGE.test(text);
  if (NO_NEW_OBJECT.test(text)) return false;
  if (NAMES_RESHAPING.test(text) || (manyFiles && RESHAPE.test(text))) return true;
  if (EVERYWHERE.test(text))
    return (
      RESHAPE.test(text) || CHANGE.test(text) || (BUILD.test(text) && !/\b(?:shared|used|same) across\b/.test(text))
    );
  if (ALL_PARTS.test(text) && (RESHAPE.test(text) || CHANGE.test(text))) return true;
  if (isSmall(text)) return false;
  if (RESHAPE.test(text)) return true;
  // To add a plugin or a package is mostly to install one.
  if (/^add (?!.*\b(?:feature|system|dashboard|authentication)\b)/.test(text)) return false;
  return BUILD.test(text) && LARGE_THING.test(text.replace(MAKES_THE, "$1 "));
}

function buildsParts({ text }: Clause, sentence: string): boolean {
  return (
    /^(?:build|implement|develop) /.test(text) &&
    !isSmall(text) &&
    LISTS_PARTS.test(sentence.slice(sentence.indexOf(text)))
  );
}

function isSmall(text: string): boolean {
  return SMALL.test(text) || text.match(FILE_NAME)?.length === 1;
}
