// A grid on the screen, to look at or to edit.

import { el } from "./dom.js";

/** @typedef {[number, number, number, number, string]} Sign two squares, and "=" or "x" */
/** @typedef {{rows: string[], signs?: Sign[]}} Grid `rows` are in 0, 1 and dots */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
/** @type {Record<string, string>} */
const TYPED = { 0: "0", 1: "1", ".": ".", " ": ".", Backspace: ".", Delete: "." };
/** @type {Record<string, string>} */
const NEXT = { ".": "0", 0: "1", 1: ".", "": "=", "=": "x", x: "" };
/** @type {Record<string, string>} */
const SIGN_NAMES = { "": "no sign", "=": "the same", x: "different" };

/** @type {(grid: Grid, line: (number | string)[]) => string} */
const signOn = ({ signs = [] }, line) => signs.find((sign) => String(sign.slice(0, 4)) === String(line))?.[4] ?? "";

/** @type {(grid: Grid, row: number, column: number, symbol: string) => Grid} */
const withSymbol = (grid, row, column, symbol) => ({
  ...grid,
  rows: grid.rows.map((text, r) => (r === row - 1 ? text.slice(0, column - 1) + symbol + text.slice(column) : text)),
});

/** @type {(grid: Grid, line: number[]) => Grid} */
function withNextSign(grid, line) {
  const [others, mark] = [
    (grid.signs ?? []).filter((sign) => String(sign.slice(0, 4)) !== String(line)),
    NEXT[signOn(grid, line)],
  ];
  return { ...grid, signs: mark ? [...others, /** @type {Sign} */ ([...line, mark])] : others };
}

/** The places, as `marks` names them, where two grids differ. @type {(before: Grid, after: Grid) => string[]} */
export function differences(before, after) {
  const squares = after.rows.flatMap((text, row) =>
    [...text].flatMap((symbol, column) => (symbol === before.rows[row]?.[column] ? [] : [`${row + 1},${column + 1}`])),
  );
  const lines = [...(before.signs ?? []), ...(after.signs ?? [])].map((sign) => sign.slice(0, 4));
  return [...squares, ...lines.filter((line) => signOn(before, line) !== signOn(after, line)).map(String)];
}

/**
 * @param {Grid} grid
 * @param {object} [options]
 * @param {Record<string, string>} [options.marks] a class for each square ("2,3") or line ("2,3,2,4"), from 1
 * @param {string[]} [options.givens] if the grid is an answer
 * @param {(grid: Grid) => void} [options.set] makes it editable
 */
export function gridTable(grid, { marks = {}, givens = grid.rows, set } = {}) {
  const { rows } = grid;
  const [width, height] = [rows[0].length, rows.length];
  const name = `Grid of ${width} by ${height}`;
  const table = el("span", {
    class: "grid",
    role: set ? "group" : "img",
    "aria-label": set ? name : `${name}: ${rows.join(", ")}`,
  });
  table.style.setProperty("--across", String(width));
  table.style.setProperty("--down", String(height));
  /** @type {(row: number, column: number) => void} */
  const focus = (row, column) =>
    /** @type {HTMLElement | null} */ (table.querySelector(`[data-focus="square-${row}-${column}"]`))?.focus();
  /** @type {(row: number, column: number) => boolean} */
  const isInside = (row, column) => row >= 1 && row <= height && column >= 1 && column <= width;

  /** @type {(symbol: string, row: number, column: number) => HTMLElement} */
  const square = (symbol, row, column) => {
    const mark = marks[`${row},${column}`] ?? "";
    const look = { class: `square ${mark} ${givens[row - 1][column - 1] === "." ? "" : "given"}` };
    const text = symbol === "." ? "" : symbol;
    if (!set) return el("span", look, text);
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || !(event.key in ARROWS || event.key in TYPED)) return;
      event.preventDefault();
      if (event.key in TYPED) {
        if (event.key.length === 1) focus(row + Math.floor(column / width), (column % width) + 1);
        return void (TYPED[event.key] !== symbol && set(withSymbol(grid, row, column, TYPED[event.key])));
      }
      const [r, c] = [row + ARROWS[event.key][0], column + ARROWS[event.key][1]];
      if (!event.shiftKey) focus(r, c);
      else if (isInside(r, c))
        set(withNextSign(grid, [Math.min(row, r), Math.min(column, c), Math.max(row, r), Math.max(column, c)]));
    };
    const onclick = () => set(withSymbol(grid, row, column, NEXT[symbol]));
    // One square is in the Tab order: the one that has the focus, or else the first.
    const onfocus = () =>
      table.querySelectorAll("button.square").forEach((each) => each.setAttribute("tabindex", each === made ? "0" : "-1"));
    const label = `Row ${row}, column ${column}: ${text || "empty"}${mark && `, ${mark}`}`;
    const made = el(
      "button",
      {
        ...look,
        type: "button",
        tabindex: row + column === 2 ? 0 : -1,
        "data-focus": `square-${row}-${column}`,
        "aria-label": label,
        onclick,
        onkeydown,
        onfocus,
      },
      text,
    );
    return made;
  };

  /** The line between two squares, with its sign. @param {number[]} line */
  const between = (line) => {
    const [row, column, row2, column2] = line;
    const [sign, mark] = [signOn(grid, line), marks[String(line)] ?? ""];
    if (!isInside(row2, column2) || !(set || sign || mark)) return [];
    const label = `Between row ${row}, column ${column} and row ${row2}, column ${column2}: ${SIGN_NAMES[sign]}`;
    const acts = set && {
      type: "button",
      tabindex: -1,
      "aria-label": label,
      "data-focus": `line-${line}`,
      onclick: () => set(withNextSign(grid, line)),
    };
    const made = el(
      set ? "button" : "span",
      { class: `line ${row === row2 ? "upright" : "level"} ${sign && "signed"} ${mark}`, ...acts },
      el("i", {}, sign.replace("x", "×")),
    );
    made.style.setProperty("--x", String((column + column2 - 1) / 2));
    made.style.setProperty("--y", String((row + row2 - 1) / 2));
    return [made];
  };

  const places = rows.flatMap((text, row) => [...text].map((_, column) => [row + 1, column + 1]));
  table.append(
    ...places.map(([row, column]) => square(rows[row - 1][column - 1], row, column)),
    ...places.flatMap(([row, column]) => [
      ...between([row, column, row, column + 1]),
      ...between([row, column, row + 1, column]),
    ]),
  );
  return table;
}
