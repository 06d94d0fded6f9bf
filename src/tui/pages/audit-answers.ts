import type { Answer } from "../../reports/layout/answers.ts";
import { type Cell, plain, quiet } from "../../reports/layout/table.ts";
import { BLANK, heading, type Row } from "../lines/rows.ts";
import { span } from "../lines/span.ts";
import { sentenceRows } from "./audit-cells.ts";
import type { Scene } from "./page.ts";

const NUMBER_CELLS = 3;

/** The four answers, with a blank line between them if all still fit on the first screen. */
export function answerRows(scene: Scene, answers: Answer[]): Row[] {
  // The review's pages show the queue, which a step opens to.
  scene.ask("queue", {});
  const blocks = answers.map(({ question, sentences, steps = [] }) => [
    heading(question),
    ...sentences.flatMap((sentence) => sentenceRows(scene, sentence)),
    ...steps.flatMap(({ cells, command }, index) => stepRows(scene, index + 1, cells, command)),
  ]);
  const spaced = blocks.flatMap((rows) => [BLANK, ...rows]).slice(1);
  return spaced.length <= scene.height ? spaced : blocks.flat();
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
