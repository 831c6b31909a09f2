// One puzzle: its grid to edit, its verdict, and the repairs on offer.

import { button, capital, el, live } from "./dom.js";
import { differences, gridTable } from "./grid.js";
import { latest } from "./server.js";

/** @typedef {import("./grid.js").Grid} Grid */
/** @typedef {{grid: Grid, level: string, changes: string[]}} Repair */

const REPAIRS_SHOWN = 3;

/** @type {(content: Node, ...caption: import("./dom.js").Child[]) => HTMLElement} */
const figure = (content, ...caption) => el("figure", {}, content, el("figcaption", {}, ...caption));

/** @type {(mark: string, places?: any[]) => Record<string, string>} */
const marked = (mark, places = []) =>
  Object.fromEntries(places.map((place) => [String(Array.isArray(place) ? place.slice(0, 4) : place), mark]));

export class Editor {
  key = "";
  /** @type {Record<string, any>} what the server last said of it */
  #puzzle = {};
  /** @type {Repair[]} */
  #repairs = [];
  #judged = ""; // the edit that the verdict and the repairs are of

  /** @param {import("./desk.js").Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.work = desk.work;
    const verdict = () => [this.key, this.#isJudged, this.#puzzle.headline, this.#puzzle.status];
    this.element = el(
      "div",
      { class: "editor", tabindex: 0, role: "region", "aria-label": "The puzzle" },
      el(
        "div",
        { "aria-live": "polite" },
        live(verdict, () => this.#verdict()),
      ),
      el(
        "div",
        { class: "boards" },
        el(
          "div",
          { class: "board" },
          live(
            () => [this.#grid, this.#marks()],
            () => this.#board(),
          ),
        ),
        el(
          "div",
          { class: "beside" },
          live(
            () => [this.#puzzle, this.#isJudged, this.#repairs],
            () => this.#beside(),
          ),
        ),
      ),
    );
  }

  /** @param {string} key */
  open(key) {
    if (key !== this.key) [this.#puzzle, this.#repairs] = [{}, []];
    this.key = key;
  }

  /** A typed grid that was removed. */
  get isGone() {
    return this.key.startsWith("typed") && !this.#edit;
  }

  focus() {
    this.element.querySelector("button")?.focus();
  }

  /** @param {(path: string, values: object) => Promise<import("./server.js").Answer | null>} ask */
  async judge(ask) {
    const [{ key }, edit] = [this, JSON.stringify(this.#edit)];
    const answer = this.work.isSaved && (await ask("manuscript/puzzle", { key }));
    if (!answer || key !== this.key) return;
    [this.#puzzle, this.#judged, this.#repairs] = [answer, edit, []];
    this.desk.update();
  }

  suggest = latest(async () => {
    const puzzle = this.#puzzle;
    if (!puzzle.grid || puzzle.doubtful.length) return;
    const { repairs = [] } = await this.work.call("manuscript/repairs", { key: this.key });
    if (puzzle !== this.#puzzle) return;
    this.#repairs = repairs.slice(0, REPAIRS_SHOWN);
    this.desk.update();
  });

  get #edit() {
    return this.work.data.edits?.[this.key];
  }

  /** @returns {Grid | undefined} */
  get #grid() {
    return this.#edit ?? this.#puzzle.original;
  }

  get #isJudged() {
    return Boolean(this.#puzzle.key) && this.#judged === JSON.stringify(this.#edit);
  }

  /**
   * @param {Grid & {confirmed?: boolean}} grid
   * @param {string} label
   */
  #change(grid, label) {
    const { original } = this.#puzzle;
    const isAsItArrived = original && !grid.confirmed && !differences(original, grid).length;
    this.work.change([{ part: "data", at: ["edits", this.key], value: isAsItArrived ? null : grid }], label);
  }

  #marks() {
    const [{ open, faults, faultySigns, doubtful, original }, grid] = [this.#puzzle, this.#grid];
    const changed = marked("changed", original && grid ? differences(original, grid) : []);
    const found = this.#isJudged && {
      ...marked("open", open),
      ...changed,
      ...marked("fault", faults),
      ...marked("fault", faultySigns),
    };
    return { ...changed, ...found, ...marked("doubtful", doubtful) };
  }

  #verdict() {
    if (!this.key)
      return el(
        "p",
        { class: "empty" },
        this.work.get(["files"])?.length ? "Checking…" : "Give the grid’s size, and click “Type a grid”.",
      );
    const tone = !this.#isJudged ? "waiting" : this.#puzzle.status ? "" : "sound";
    return el("h2", { class: `verdict ${tone}` }, this.#isJudged ? capital(this.#puzzle.headline) : "Checking…");
  }

  #board() {
    const grid = this.#grid;
    if (!grid) return null;
    const table = gridTable(grid, { marks: this.#marks(), set: (edited) => this.#change(edited, "the change to the grid") });
    table.style.setProperty("--cell", `${Math.max(20, Math.min(64, 400 / grid.rows[0].length))}px`);
    return figure(
      table,
      "Click a square, or type 0, 1 or a space. For = or ×, click the line between two squares, or press Shift and an arrow.",
    );
  }

  #beside() {
    const { remarks = [], solution, picture, doubtful = [], grid, open = [] } = this.#puzzle;
    const confirm = () => this.#grid && this.#change({ ...this.#grid, confirmed: true }, "confirming the squares");
    const offer = (/** @type {Repair} */ { grid: mended, level, changes }) => {
      const take = () => {
        this.#change({ ...this.#edit, signs: [], ...mended }, "the repair");
        this.focus();
      };
      const what = changes.length > 4 ? `${changes.length} changes` : capital(changes.join("; "));
      const table = gridTable(mended, { marks: marked("changed", differences(grid, mended)) });
      return el(
        "div",
        { class: "repair" },
        table,
        el("div", {}, el("p", {}, `${what}. It is then ${level}.`), button("Take this repair", take)),
      );
    };
    return [
      picture && figure(el("img", { src: picture, alt: "The grid in the picture" }), "The picture, straightened."),
      doubtful.length > 0 &&
        el(
          "div",
          { class: "note" },
          el("p", {}, "The dashed squares are in doubt. Click any that is wrong."),
          button("They match the picture", confirm, { class: "primary" }),
        ),
      this.#isJudged && [
        el(
          "div",
          {},
          remarks.map((/** @type {string} */ text) => el("p", {}, text)),
          open.length > 0 && el("p", {}, "Two solutions differ in the blue squares."),
        ),
        ...this.#repairs.map(offer),
        solution && figure(gridTable(solution, { givens: grid.rows }), "Its solution."),
      ],
    ];
  }
}
