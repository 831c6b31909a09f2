// A grid on the screen, to look at or to edit.

import { el } from "./dom.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, string>} */
const TYPED = { 0: "0", 1: "1", ".": ".", Backspace: ".", Delete: "." };
/** @type {Record<string, string>} */
const NEXT = { ".": "0", 0: "1", 1: "." };

/**
 * @param {string[]} rows in 0, 1 and dots
 * @param {object} [options]
 * @param {Record<string, string>} [options.marks] a class for each "row,column", from 1
 * @param {string[]} [options.givens] if `rows` is an answer
 * @param {(row: number, column: number, symbol: string) => void} [options.set] makes it editable
 */
export function gridTable(rows, { marks = {}, givens = rows, set } = {}) {
  const width = rows[0].length;
  const name = `Grid of ${width} by ${rows.length}`;
  const grid = el("span", { class: "grid", role: set ? "group" : "img", "aria-label": set ? name : `${name}: ${rows.join(", ")}` });
  grid.style.setProperty("--across", String(width));
  /** @type {(row: number, column: number) => void} */
  const focus = (row, column) => {
    const square = grid.querySelector(`[data-focus="square-${row}-${column}"]`);
    if (square instanceof HTMLElement) square.focus();
  };
  /** @type {(symbol: string, row: number, column: number) => HTMLElement} */
  const square = (symbol, row, column) => {
    const mark = marks[`${row},${column}`] ?? "";
    const look = { class: `${mark} ${givens[row - 1][column - 1] === "." ? "" : "given"}` };
    const text = symbol === "." ? "" : symbol;
    if (!set) return el("span", look, text);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || !(event.key in ARROWS || event.key in TYPED)) return;
      event.preventDefault();
      if (event.key in ARROWS) return focus(row + ARROWS[event.key][0], column + ARROWS[event.key][1]);
      if (event.key.length === 1) focus(row + Math.floor(column / width), (column % width) + 1);
      set(row, column, TYPED[event.key]);
    };
    return el(
      "button",
      {
        ...look,
        type: "button",
        tabindex: row === 1 && column === 1 ? 0 : -1,
        "data-focus": `square-${row}-${column}`,
        "aria-label": `Row ${row}, column ${column}: ${text || "empty"}${mark && `, ${mark}`}`,
        onclick: () => set(row, column, NEXT[symbol]),
        onkeydown,
      },
      text,
    );
  };
  grid.append(...rows.flatMap((text, row) => [...text].map((symbol, column) => square(symbol, row + 1, column + 1))));
  return grid;
}
