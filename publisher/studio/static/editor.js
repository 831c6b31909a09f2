// One puzzle: its grid to edit, its verdict, and the repairs on offer.

import { button, capital, el, fill } from "./dom.js";
import { gridTable } from "./grid.js";
import { call, latest } from "./server.js";

/** @typedef {import("./check.js").Version} Version */
/** @typedef {{rows: string[], level: string, changes: string[]}} Repair */

export class Editor {
  key = "";
  /** @type {(key: string) => void} */
  onRemove = () => {};
  #verdict = el("h2", { class: "verdict", "aria-live": "polite" });
  #board = el("div");
  #beside = el("div");
  #answer = el("div", { class: "answer" });
  #told = el("div");
  #repairs = el("div");
  element = el("div", { class: "editor", tabindex: 0, role: "region", "aria-label": "The puzzle" });
  /** @type {Record<string, any>} */
  #puzzle = {};
  /** @type {string[]} */
  #warnings = [];

  /**
   * @param {import("./check.js").Work} work
   * @param {import("./desk.js").Desk} desk
   * @param {() => unknown} save
   * @param {(brief: import("./check.js").Brief) => void} onJudged
   */
  constructor(work, desk, save, onJudged) {
    this.work = work;
    this.desk = desk;
    this.save = save;
    this.onJudged = onJudged;
  }

  /**
   * @param {string} key
   * @param {string[]} [warnings] about the files, which stay on show
   */
  async open(key, warnings = this.#warnings) {
    this.#warnings = warnings;
    if (key !== this.key) this.#puzzle = {};
    this.key = key;
    if (key) return this.#judge();
    fill(this.desk.bar);
    fill(this.element, el("p", { class: "empty" }, "Add a Word or Excel file, a PDF, a photo or any text with grids in it. Faulty puzzles come first."));
  }

  focus() {
    this.#board.querySelector("button")?.focus();
  }

  /** @returns {Version} */
  get #current() {
    return this.work.edits[this.key]?.at(-1) ?? { rows: this.#puzzle.original };
  }

  /** @param {Version | null} version null takes the last one back */
  #edit(version) {
    if (!this.#puzzle.key) return;
    const versions = (this.work.edits[this.key] ??= []);
    if (version) versions.push(version);
    else versions.pop();
    if (!versions.length) delete this.work.edits[this.key];
    this.save();
    // The last verdict was of another grid.
    this.#puzzle = { ...this.#puzzle, open: [], faults: [] };
    this.#verdict.className = "verdict waiting";
    fill(this.#repairs);
    this.#drawGrids();
    this.#judge();
  }

  #judge = latest(async (isStale) => {
    const asked = { work: this.work, key: this.key };
    const puzzle = await call("check/puzzle", asked);
    if (isStale() || !this.desk.report({ ...puzzle, warnings: this.#warnings })) return;
    this.#puzzle = puzzle;
    this.onJudged(/** @type {any} */ (puzzle));
    this.#verdict.className = `verdict ${puzzle.status ? "" : "sound"}`;
    this.#verdict.textContent = capital(puzzle.headline);
    fill(this.#told, puzzle.remarks.map((/** @type {string} */ text) => el("p", {}, text)));
    fill(this.#repairs);
    if (!this.#verdict.isConnected) {
      const notes = el("div", {}, this.#beside, this.#told, this.#repairs, this.#answer);
      fill(this.element, this.#verdict, el("div", { class: "boards" }, this.#board, notes));
    }
    this.#drawGrids();
    if (puzzle.rows && !puzzle.doubtful.length) this.#suggest();
  });

  #suggest = latest(async () => {
    const puzzle = this.#puzzle;
    const { repairs = [] } = await call("check/repairs", { work: this.work, key: this.key });
    if (puzzle !== this.#puzzle) return;
    const offer = (/** @type {Repair} */ { rows, level, changes }) => {
      const what = changes.length > 4 ? `${changes.length} changes` : capital(changes.join("; "));
      const take = () => {
        this.#edit({ ...this.#current, rows });
        this.focus();
      };
      return el("div", { class: "row repair" }, button("Take this repair", take), `${what}. It is then ${level}.`);
    };
    fill(this.#repairs, repairs.slice(0, 4).map(offer));
  });

  #drawGrids() {
    const { original, solution, picture, doubtful, place } = this.#puzzle;
    const { rows } = this.#current;
    const isTyped = this.key.startsWith("typed");
    const undo = button("Undo", () => this.#edit(null), { disabled: (this.work.edits[this.key]?.length ?? 0) <= Number(isTyped), "data-focus": "undo" });
    fill(this.desk.bar, el("b", {}, place), el("span", { class: "facts" }, el("span", { class: "row" }, isTyped && button("Remove this grid", () => this.onRemove(this.key)), undo)));
    if (!rows) return [this.#board, this.#beside, this.#answer].forEach((part) => fill(part));

    /** @type {Record<string, string>} */
    const marks = {};
    for (const [mark, squares] of [["open", this.#puzzle.open], ["changed", differences(original ?? rows, rows)], ["fault", this.#puzzle.faults], ["doubtful", doubtful]]) {
      for (const square of squares) marks[String(square)] = mark;
    }
    /** @type {(row: number, column: number, symbol: string) => void} */
    const set = (row, column, symbol) => {
      const now = this.#current;
      const changed = now.rows.map((text, r) => (r === row - 1 ? text.slice(0, column - 1) + symbol + text.slice(column) : text));
      if (changed[row - 1] !== now.rows[row - 1]) this.#edit({ ...now, rows: changed });
    };
    /** @type {(content: Node, ...caption: import("./dom.js").Child[]) => HTMLElement} */
    const figure = (content, ...caption) => el("figure", {}, content, el("figcaption", {}, ...caption));
    const confirm = button("They match the picture", () => this.#edit({ rows, confirmed: true }), { class: "primary" });
    const legend = doubtful.length ? [el("p", {}, "The dashed squares are in doubt. Click any that is wrong."), confirm] : ["Click a square, or type 0, 1 or a full stop. ", this.#puzzle.open.length > 0 && "Two solutions differ in the blue squares."];
    this.element.style.setProperty("--widest", `${Math.max(260, Math.min(640, 40 * rows[0].length))}px`);
    fill(this.#board, figure(gridTable(rows, { marks, set }), ...legend));
    fill(this.#beside, picture && figure(el("img", { src: picture, alt: "The grid in the picture" }), "The picture, straightened."));
    fill(this.#answer, solution && figure(gridTable(solution, { givens: this.#puzzle.rows }), "Its solution."));
  }
}

/** @type {(before: string[], after: string[]) => number[][]} */
const differences = (before, after) =>
  after.flatMap((text, row) => [...text].flatMap((symbol, column) => (symbol === before[row]?.[column] ? [] : [[row + 1, column + 1]])));
