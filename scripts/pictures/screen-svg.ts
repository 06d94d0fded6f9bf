import xterm, { type IBufferCell } from "@xterm/headless";
import { escape as escapeXml } from "es-toolkit";

/** In pixels. A monospace letter is 0.6 of the font's size wide. */
const [FONT_SIZE, CELL_WIDTH, CELL_HEIGHT, MARGIN] = [15, 9, 18, 12];
const [PAPER, INK] = ["#161b22", "#e6edf3"];
const BASIC_COLOURS = ["#484f58", "#ff7b72", "#3fb950", "#d29922", "#58a6ff", "#bc8cff", "#39c5cf", "#b1bac4"];

interface Run {
  column: number;
  text: string;
  style: string;
  /** The colour behind it, if it is not the paper's. */
  behind?: string;
}

/** Draws a terminal's screen, given as text with its escape sequences. */
export async function screenSvg(title: string, screen: string, columns: number, rows: number): Promise<string> {
  const terminal = new xterm.Terminal({ cols: columns, rows, convertEol: true, allowProposedApi: true });
  await new Promise<void>((resolve) => terminal.write(screen.trimEnd(), resolve));
  const lines = Array.from({ length: rows }, (_, row) => {
    const line = terminal.buffer.active.getLine(row);
    const cells = Array.from({ length: columns }, (_, column) => line?.getCell(column) ?? []).flat();
    return runsOf(cells)
      .map((run) => drawRun(run, row))
      .join("");
  });
  const [width, height] = [columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">`,
    `<title>${escapeXml(title)}</title>`,
    `<style>text{font:${FONT_SIZE}px "DejaVu Sans Mono",Menlo,Consolas,monospace;white-space:pre}</style>`,
    `<rect width="100%" height="100%" rx="8" fill="${PAPER}"/>`,
    `<g fill="${INK}" xml:space="preserve">`,
    ...lines.filter(Boolean),
    "</g></svg>\n",
  ].join("\n");
}

function runsOf(cells: IBufferCell[]): Run[] {
  const runs: Run[] = [];
  for (const [column, cell] of cells.entries()) {
    const colour = colourOf(cell);
    const behind = cell.isInverse() ? colour : undefined;
    const fill = behind ? PAPER : colour;
    const style = [
      fill === INK ? "" : ` fill="${fill}"`,
      cell.isBold() ? ' style="font-weight:bold"' : "",
      cell.isDim() ? ' opacity=".6"' : "",
      cell.isUnderline() ? ' text-decoration="underline"' : "",
    ].join("");
    const text = cell.getChars() || " ";
    const last = runs.at(-1);
    if (last?.style === style && last.behind === behind) last.text += text;
    else runs.push({ column, text, style, behind });
  }
  return runs;
}

/** Each run is given its width, so that the columns line up in whichever font the reader has. */
function drawRun({ column, text, style, behind }: Run, row: number): string {
  const [x, y] = [MARGIN + column * CELL_WIDTH, MARGIN + row * CELL_HEIGHT];
  const widthOf = (shown: string) => shown.length * CELL_WIDTH;
  const box = behind
    ? `<rect x="${x}" y="${y}" width="${widthOf(text)}" height="${CELL_HEIGHT}" fill="${behind}"/>`
    : "";
  const shown = text.trim();
  if (!shown) return box;
  const place = `x="${x + text.indexOf(shown) * CELL_WIDTH}" y="${y + FONT_SIZE - 1}" textLength="${widthOf(shown)}"`;
  return `${box}<text ${place}${style}>${escapeXml(shown)}</text>`;
}

function colourOf(cell: IBufferCell): string {
  if (cell.isFgDefault()) return INK;
  const index = cell.getFgColor();
  if (index < 16) return BASIC_COLOURS[index % 8] ?? INK;
  // The next 216 of a terminal's 256 colours are a cube with six levels of red, green and blue.
  const levels = [36, 6, 1].map((step) => Math.floor((index - 16) / step) % 6);
  return `rgb(${levels.map((level) => level && 55 + 40 * level).join()})`;
}
