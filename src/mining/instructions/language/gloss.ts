// Each line is an English word and what stands for it in Chinese or Japanese.
const UNSPACED_WORDS = `don't: 不要再 不要 不用 不需要 不必 不准 不許 不许 不可以 不應該 不应该 不该 不該 別再 别再 請勿 请勿 禁止 避免 无需 無需
not: 而不是 而非 不是
remember: 不要忘记 不要忘記 不要忘了 别忘了 別忘了 别忘记 別忘記 记得 記得 记住 記住 忘れずに 忘れないで
always: 每次 以后 以後 今后 今後 总是 總是 始终 始終 永远 永遠 一律 一定要 务必 務必 必须 必須 统一 統一 必ず 常に 毎回 いつも これからは
I said: 我说过 我說過 我说了 我說了 说过了 說過了 言った 言いました 何度も
why did you: 为什么又 為什麼又 怎么又 怎麼又
why not use: 为什么不用 為什麼不用
why: 为什么 為什麼 为啥 なぜ なんで どうして
please: 请 請 帮我 幫我 麻烦 麻煩 应该 應該
use: 使用 改用 采用 採用 换成 換成 用 使っ 使う 使わ 使い 使え 利用 にして
add: 添加 加上 加入 新增 增加 补上 補上 加 写 寫 追加 書い 書か 書く 書き 入れ 付け つけ 创建 建立 作成 作っ
remove: 删除 刪除 删掉 刪掉 去掉 移除 削除 消し
update: 更新 同步
change: 修改 改动 改動 改 触ら いじら 変更 編集
fix: 修复 修復 修正 直し
run: 运行 運行 执行 執行 跑 実行 走らせ
check: 检查 檢查 确认 確認 验证 驗證 検証 チェック
reply: 回复 回覆 回答 返答 返事 答え 応答
discuss: 讨论 討論 相談
continue: 继续 繼續 続け 続き 進め
comment: 注释 註釋 注釋 註解 注解 コメント
test: 测试 測試 テスト
docs: 文档 文檔 ドキュメント
file: 文件 檔案 ファイル
code: 代码 代碼 程式碼 コード
commit: 提交 コミット
push: 推送 プッシュ
merge: 合并 合併 マージ
branch: 分支 ブランチ
review: 审查 審查 レビュー
build: 构建 編譯 编译 ビルド
plan: 计划 計劃 計畫 計画
dependency: 依赖 依賴 依存
install: 安装 安裝 インストール
project: 项目 專案 プロジェクト
emoji: 表情符号 表情符號 絵文字
chinese: 中文 中国語
japanese: 日本語 日语 日文
english: 英文 英语 英語
short: 简洁 簡潔 简短 簡短 短く
fails: 失败 失敗 报错 報錯 挂了 掛了 没通过 沒通過 不通过 不通過 エラーが出 エラーにな 落ち 通らない 通りません
error: 错误 錯誤 エラー
hardcode: 硬编码 硬編碼 写死 寫死 ハードコード
compatibility: 向后兼容 向後相容 向下兼容 兼容性 相容性 兼容 相容 後方互換 互換性
don't change: 别动 別動 不要动 不要動
unrelated: 无关 無關 不相关 不相關 関係ない 無関係
directly: 直接
add branch: ブランチを切
venv: 虚拟环境 虛擬環境 仮想環境
mock: モック
type: 类型 型別 類型
log: 日志 日誌
before: 之前 前に
first: 先に まず 先
user: 用户 用戶 使用者
: 一下 一点 一點 一些 这个 這個 那个 那個 这些 這些 这样 這樣 这里 這裡 我们 我們 你们 可以 然后 然後 现在 現在 就是 还是 還是 任何 所有 里面 裡面 的话 的話 时候 時候 好的 谢谢 謝謝 需要 下さい お願い`;

const UNSPACED = new Map(
  UNSPACED_WORDS.split("\n").flatMap((line) => {
    const [english = "", foreign = ""] = line.split(": ");
    return foreign.split(" ").map((word): [string, string] => [word, english]);
  }),
);
const UNSPACED_WORD = new RegExp([...UNSPACED.keys()].sort((a, b) => b.length - a.length).join("|"), "g");

export const CHINESE_OR_JAPANESE = /[\u3040-\u30ff\u3400-\u9fff]/;
const HIRAGANA = /[\u3040-\u309f]+/g;
const CHINESE_GRAMMAR = /[的了吗嗎呢吧啊哦呀我你它是在把就都也还還又再和并並跟给給要这這那个個里裡很好]/g;
// Alone it means "don't", but it also ends many words: 特别, 区别, 级别.
const BARE_DONT = /(?<![特区區级級分识識类類性个個差告])[别別](?![的人名])/g;

// Japanese and Korean negate at the end, so the negation is moved to the front.
const REPLACED = /^(.{1,60}?)(?:ではなくて?|じゃなくて?|でなく|の代わりに|[をは]使わずに?|말고|대신)/;
const FORBIDS =
  /(?<!忘れ)ないで|ないこと|ないよう|なくていい|やめて|[いら要]らない|不要[でだ。]|不要$|禁止|ダメ|だめ|[うるくす]な[。！!]?$|지 ?마/;
const REQUESTS =
  /[てで](?:ください|下さい|ね|よ|ほしい|欲しい|くれ)?[。！!]?$|ください|お願い|こと[。]?$|ましょう|해 ?줘|세요/;

/** A clause with the words that matter put into English, so that one reading of mood and negation serves all. */
export function gloss(clause: string): string {
  if (!/[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/.test(clause)) return clause;
  const [lead = "", replaced] = REPLACED.exec(clause) ?? [];
  if (replaced) {
    // What comes before は is the topic, and is not refused.
    const topicEnd = replaced.indexOf("は") + 1;
    return `${gloss(replaced.slice(0, topicEnd) + clause.slice(lead.length))} instead of ${translate(replaced.slice(topicEnd))}`;
  }
  const verbLast = /[\u3040-\u30ff\uac00-\ud7af]/.test(clause);
  if (verbLast && FORBIDS.test(clause)) return `don't ${translate(clause.replace(/不要|禁止|ダメ/g, ""))}`;
  const english = translate(clause);
  // Chinese puts the topic first: 代码里不要加注释 is "in the code, don't add comments".
  const [topic = "", forbidden] = english.split(" don't ");
  if (forbidden !== undefined && !topic.includes(" use ")) return `don't ${english.replaceAll(" don't ", " ")}`;
  const requests = verbLast ? REQUESTS.test(clause) : / (?:please|always|remember) /.test(english);
  return requests ? `please ${english}` : english;
}

function translate(text: string): string {
  return text
    .replace(UNSPACED_WORD, (word) => ` ${UNSPACED.get(word)} `)
    .replace(BARE_DONT, " don't ")
    .replace(HIRAGANA, " ")
    .replace(CHINESE_GRAMMAR, " ")
    .replace(/[\u30a0-\u30ff]+|[a-z][a-z']*/gi, " $& ");
}
