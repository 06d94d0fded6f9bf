import { ownWords } from "../../src/text/own-words.ts";
import { words } from "../../src/text/tokens.ts";

/** In order: Japanese is written with Chinese characters too. */
const SCRIPTS = {
  Japanese: /[\p{Script=Hiragana}\p{Script=Katakana}]/u,
  Chinese: /\p{Script=Han}/u,
  Korean: /\p{Script=Hangul}/u,
  Russian: /\p{Script=Cyrillic}/u,
};

const COMMON_WORDS = Object.entries({
  English: "the and is to it that you we this of",
  Spanish: "el los las una pero por con qué esto y",
  Portuguese: "não uma você isso com mas é um esse na",
  German: "der das und nicht ist ich ein bitte mit",
  French: "le les est pas une et je dans pour ça",
}).map(([language, common]) => ({ language, common: new Set(common.split(" ")) }));

/** A guess that is good enough to group figures by. The detector itself never needs to know. */
export function languageOf(prompt: string): string {
  const own = ownWords(prompt);
  const [script] = Object.entries(SCRIPTS).find(([, pattern]) => pattern.test(own)) ?? [];
  if (script) return script;
  const used = [...new Set(words(own))];
  const counts = COMMON_WORDS.map(({ language, common }) => ({
    language,
    count: used.filter((word) => common.has(word)).length,
  }));
  const best = counts.reduce((one, other) => (other.count > one.count ? other : one));
  return best.count > 1 ? best.language : "English";
}
