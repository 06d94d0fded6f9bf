import type { Answer } from "../../reports/layout/answers.ts";
import { type Cell, plain, quiet } from "../../reports/layout/table.ts";
import { BLANK, heading, type Row } from "../lines/rows.ts";
import { span } from "../lines/span.ts";
import { sentenceRows } from "./audit-cells.ts";
import type { Scene } from "./page.ts";

const NUMBER_CELLS = 3;

/** The four answers, in the first of their wordings that fits on one screen, and with blank lines if those fit too. */
export function answerRows(scene: Scene, wordings: Answer[][]): Row[] {
  // A step opens to its page in the review, which needs the queue.
  scene.ask("queue", {});
  const layouts = wordings.flatMap((answers) => {
    const blocks = answers.map(({ question, sentences, steps = [] }) => [
      heading(question),
      ...sentences.flatMap((sentence) => sentenceRows(scene, sentence)),
      ...steps.flatMap(({ cells, command }, index) => stepRows(scene, index + 1, cells, command)),
    ]);
    return [blocks.flatMap((rows) => [BLANK, ...rows]).slice(1), blocks.flat()];
  });
  return layouts.find((rows) => rows.length <= scene.height) ?? layouts.at(-1) ?? [];
}

function stepRows(scene: Scene, number: number, cells: Cell[], command: string): Row[] {
  const opensHere = cells.some(({ candidate }) => scene.state.queue?.candidates.some(({ id }) => id === candidate));
  const isLoading = !scene.state.queue;
  const words = opensHere || isLoading ? cells : [...cells, plain(" "), quiet(`Run: ${command}`)];
  return sentenceRows({ ...scene, width: scene.width - NUMBER_CELLS }, words).map((row, line) => ({
    ...row,
    spans: [span((line === 0 ? `${number}.` : "").padEnd(NUMBER_CELLS)), ...row.spans],
  }));
}
