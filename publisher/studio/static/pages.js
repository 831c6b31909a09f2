// A document's real pages. Only those in view are asked for.

import { button, el, fill } from "./dom.js";
import { call, latest } from "./server.js";

/** @typedef {{number: number, box: number[]}} PuzzleOnPage */

export class PageView {
  element = el("div", { class: "pages", tabindex: 0, role: "region", "aria-label": "The pages" });
  #id = "";
  /** @type {HTMLElement[]} */
  #sheets = [];
  /** @type {Set<HTMLElement>} */
  #inView = new Set();
  #watcher = new IntersectionObserver((entries) => this.#moved(entries), { root: this.element });

  /**
   * @param {import("./desk.js").Desk} desk
   * @param {() => unknown} onGone asks for the document again
   * @param {(number: number) => void} [onSwap] makes each puzzle a button
   */
  constructor(desk, onGone, onSwap) {
    this.desk = desk;
    this.onGone = onGone;
    this.onSwap = onSwap;
  }

  /**
   * The old pictures stay until their successors come.
   * @param {{id: string, pages: number} | null} shown
   * @param {"facing" | "single" | "wide"} layout
   */
  show(shown, layout) {
    const { id, pages } = shown ?? { id: "", pages: 0 };
    this.#id = id;
    if (this.element.dataset.layout !== layout) this.#resize(0);
    this.element.dataset.layout = layout;
    this.#resize(pages);
    return this.#load();
  }

  /** @param {number} number */
  turnTo(number) {
    const sheet = this.#sheets[number - 1];
    if (sheet) this.element.scrollTop += sheet.getBoundingClientRect().top - this.element.getBoundingClientRect().top - 20;
  }

  /** @param {number} count */
  #resize(count) {
    for (const sheet of this.#sheets.splice(count)) {
      this.#watcher.unobserve(sheet);
      this.#inView.delete(sheet);
      sheet.remove();
    }
    while (this.#sheets.length < count) {
      const sheet = el("div", { class: "sheet", "data-page": this.#sheets.length + 1 });
      this.#sheets.push(sheet);
      this.element.append(sheet);
      this.#watcher.observe(sheet);
    }
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #moved(entries) {
    for (const { target, isIntersecting } of entries) {
      if (target instanceof HTMLElement) this.#inView[isIntersecting ? "add" : "delete"](target);
    }
    this.#load();
  }

  #load = latest(async () => {
    const id = this.#id;
    const wanted = [...this.#inView].filter((sheet) => sheet.dataset.id !== id).slice(0, 8);
    if (!wanted.length) return;
    const numbers = wanted.map((sheet) => Number(sheet.dataset.page));
    const width = Math.round(wanted[0].clientWidth * Math.max(1.25, devicePixelRatio));
    const answer = await call("pages", { id, numbers, width });
    if (id !== this.#id) return;
    this.desk.report("pages", answer);
    if (answer.gone) return void this.onGone();
    if (!answer.ok) return;
    for (const { number, image, shape, puzzles } of answer.pages) {
      const sheet = this.#sheets[number - 1];
      this.element.style.setProperty("--shape", shape);
      sheet.style.aspectRatio = shape;
      sheet.dataset.id = id;
      const swaps = this.onSwap ? puzzles.map((/** @type {PuzzleOnPage} */ each) => this.#swapper(each)) : [];
      fill(sheet, el("img", { src: image, alt: `Page ${number}` }), swaps);
    }
    if (answer.pages.length === 8) this.#load();
  });

  /** A picture that is about to be replaced may show another puzzle. @param {Element} part */
  #isCurrent(part) {
    return part.parentElement?.dataset.id === this.#id;
  }

  /** @param {PuzzleOnPage} puzzle */
  #swapper({ number, box: [left, top, right, bottom] }) {
    const swap = button("", () => this.#isCurrent(swap) && this.onSwap?.(number), {
      class: "swap",
      "data-focus": `swap-${number}`,
    });
    swap.append(el("span", {}, `Swap puzzle ${number}`));
    swap.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${100 * share}%`).join(" ");
    return swap;
  }
}
