/** Stands for a name, path or inline code, so that no project's own words become features. */
export const NAME = "§";

const SPELLED_OUT = new Map(
  `dont=do not,doesnt=does not,didnt=did not,isnt=is not,arent=are not,wasnt=was not,werent=were not,cant=can not,
  cannot=can not,couldnt=could not,wont=will not,wouldnt=would not,shouldnt=should not,havent=have not,hasnt=has not,
  aint=is not,im=i am,ive=i have,ill=i will,youre=you are,youve=you have,youd=you would,weve=we have,theyre=they are,
  its=it is,thats=that is,theres=there is,whats=what is,heres=here is,whyd=why did,u=you,ur=your,pls=please,plz=please,
  okay=ok,yeah=yes,yep=yes,yup=yes,yea=yes,nah=nope,tho=though,thx=thanks`
    .split(/,\s*/)
    .map((pair) => [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1).split(" ")]),
);

/** Only the traditional characters that the Chinese cues need, each before its simplified form. */
const SIMPLIFIED = new Map(
  `還还 沒没 為为 麼么 說说 過过 講讲 訴诉 錯错 誤误 對对 這这 樣样 問问 題题 壞坏 敗败 報报 應应 該该 別别 刪删 讓让 幹干 嗎吗
  個个 們们 復复 銷销 來来 現现 顯显 見见 動动 無无 發发 試试 剛刚 確确 實实 謝谢 繼继 續续 幫帮 請请 經经 幾几 遺遗 記记 氣气
  醜丑 雜杂 裡里 難难 誰谁 會会 啟启 開开 運运 執执 編编 譯译 變变 舊旧 測测 潰溃 閃闪 異异 響响 覺觉 關关 係系 從从 調调 複复
  擇择 選选 認认 決决 議议 處处 設设 讀读 寫写 務务 準准 許许 長长 遠远 東东 點点 頁页 並并 於于 給给 將将 聽听 後后`
    .split(/\s+/)
    .map((pair) => [pair.charAt(0), pair.charAt(1)]),
);

/** One spelling for the many ways in which people type a lower-case word: "Don't", "dont" and "do not" are the same. */
export function spell(word: string): string[] {
  if (/^\d[\d.]*$/.test(word)) return ["0"];
  if (/[\d_./\\@\ufffc]/.test(word)) return [NAME];
  if (word >= "\u3000") return [SIMPLIFIED.get(word) ?? word];
  if (word.endsWith("error")) return ["error"];
  if (/^hu?m+$/.test(word)) return ["hmm"];
  const plain = word
    .normalize("NFD")
    .replace(/[\u0300-\u036f]|['’]/g, "")
    .replace(/(.)\1{2,}/g, "$1");
  return SPELLED_OUT.get(plain) ?? [plain];
}
