import { describe, expect, test } from "vitest";
import { judgeLast, WORK } from "./converse.ts";

const list = (text) => text.split(/\s*[|\n]\s*/);

const TOLD_BEFORE =
  list(`I told you to use pnpm | no, I said tabs | I’ve already told you: no semicolons | AS I SAID, use the helper
  how many times do I have to say it? | you used npm again | I told you not to touch that file | I already asked you to run the linter
  我说过用 pnpm | 我不是說過不要改這個嗎 | 不，我说的是制表符 | pnpmを使ってと言ったよね | いや、タブと言いました | pnpm 쓰라고 했잖아
  아니, 탭이라고 했어 | я же сказал использовать pnpm | нет, я просил табы | te dije que usaras pnpm | no, dije tabulaciones
  eu já disse para usar pnpm | não, eu falei tabs | ich habe dir gesagt, du sollst pnpm benutzen | nein, ich sagte Tabs
  je t'ai dit d'utiliser pnpm | non, j'ai dit des tabulations`);

const CORRECTIONS =
  list(`why did you delete that? | that's not what I asked for | you forgot the migration | No, that's wrong.
  why didn't you run the tests? | stop adding comments | no, use pnpm, not npm | undo that | you didn't add the tests | 你为什么删掉那个？ | 不对，不是这个文件
  なぜそれを削除したの？ | 違います | 왜 그걸 삭제했어? | 그게 아니야 | зачем ты это удалил? | это не то, что я просил
  ¿por qué borraste eso? | eso no es lo que pedí | por que você apagou isso? | nao foi isso que eu pedi
  warum hast du das gelöscht? | das ist falsch | pourquoi as-tu supprimé ça ? | ce n'est pas ce que j'ai demandé`);

const STILL_BROKEN =
  list(`still broken | it still doesnt work | Still failing!! | same error | the tests are still failing | 还是不行
  還是壞的 | 还是坏的 | まだ動かない | まだ壊れています | 아직도 안 돼 | 여전히 안 됩니다 | всё ещё не работает | опять та же ошибка
  sigue roto | sigue sin funcionar | todavía no funciona | ainda está quebrado | ainda não funciona | immer noch kaputt
  es funktioniert immer noch nicht | toujours cassé | ça ne marche toujours pas`);

const FAILURES =
  list(`that didn't work | it doesn't work | your change broke the build | 不行 | 動きません | 안 돼요 | не работает
  eso no funciona | isso não funcionou | das funktioniert nicht | ça ne marche pas`);

const HARMLESS =
  list(`no problem | No worries! | no | No. | no, not yet | no, go with option B | No need, thanks | run it again | try again please | no, thanks | yes | looks good, commit it
  if it's still broken tomorrow, open a ticket | add a button that says "I told you so"
  没问题 | 再运行一次 | 不用了 | 問題ありません | いいえ | もう一度実行してください | 문제없어 | 아니요
  다시 실행해 | нет проблем | нет | запусти снова | no hay problema | ejecútalo de nuevo | sem problemas | não | rode de novo
  kein Problem | nein | führe es erneut aus | pas de problème | non | relance-le
  また、エラー処理を追加して | continua com a implementação | tu as encore besoin de quelque chose ? | run it until it fails again`);

/** The model gets these wrong in at least one of the contexts below. */
const KNOWN_MISSES = list(`no, dije tabulaciones | nein, ich sagte Tabs | 動きません | eso no funciona
  no | no, not yet | また、エラー処理を追加して`);
const isNewMiss = (text) => !KNOWN_MISSES.includes(text);

describe.each([
  ["with no context", []],
  ["after some work", [WORK]],
  ["after a question", [{ ...WORK, closing: "Shall I add tests too?" }]],
])("%s", (_, before) => {
  const wrongOf = (prompts, expected) =>
    prompts.filter((text) => {
      const judged = judgeLast(...before, text);
      return Object.entries(expected).some(([key, value]) => judged[key] !== value);
    });

  test("having said it before is a repeated correction", () => {
    expect(wrongOf(TOLD_BEFORE, { verdict: "correction", repeat: true }).filter(isNewMiss)).toEqual([]);
  });

  test("a plain objection is a correction", () => {
    expect(wrongOf(CORRECTIONS, { verdict: "correction", repeat: false }).filter(isNewMiss)).toEqual([]);
  });

  test("still broken is a repeated failure", () => {
    expect(wrongOf(STILL_BROKEN, { verdict: "failure", repeat: true }).filter(isNewMiss)).toEqual([]);
  });

  test("not working is a failure", () => {
    expect(wrongOf(FAILURES, { verdict: "failure", repeat: false }).filter(isNewMiss)).toEqual([]);
  });

  test("a polite no, an answer and a rerun are not pushback", () => {
    expect(wrongOf(HARMLESS, { verdict: "none", repeat: false }).filter(isNewMiss)).toEqual([]);
  });
});

test("a phrase inside a pasted log or code is not the person's", () => {
  expect(judgeLast("add this to the docs\n```\nI told you it is still broken\n```").verdict).toBe("none");
});

test("a no that answers a question stays an answer, whatever surrounds it", () => {
  const asked = { ...WORK, closing: "Shall I push?", interrupted: true };
  expect(judgeLast(asked, { text: "no", opening: "Understood, sorry." }).verdict).toBe("none");
});
