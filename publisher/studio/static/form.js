// A recipe as a form: the few fields that a screen names, and all the others folded away.

import { button, el, fill } from "./dom.js";
import { fieldFor } from "./fields.js";

/** @typedef {import("./recipe.js").Change} Change */
/** @typedef {import("./recipe.js").Field} Field */
/** @typedef {import("./server.js").KeyPath} KeyPath */

export class Form {
  /** @type {Set<string>} */
  #used = new Set();

  /** @param {{fields: Field[], get: (at: KeyPath) => any, change: (change: Change) => unknown}} recipe */
  constructor(recipe) {
    this.recipe = recipe;
  }

  /** @param {string[]} keys */
  fields(...keys) {
    return this.take(...keys).map((field) => this.#field(field, [field.key]));
  }

  /** Keys that the screen deals with in its own way. @param {string[]} keys */
  take(...keys) {
    for (const key of keys) this.#used.add(key);
    return keys.flatMap((key) => this.recipe.fields.filter((field) => field.key === key));
  }

  /** Every field that has not been placed, so a new setting appears by itself. */
  rest() {
    const left = this.recipe.fields.filter((field) => !this.#used.has(field.key));
    const groups = [...new Set(left.map((field) => field.group))].map((group) => {
      const parts = left
        .filter((field) => field.group === group)
        .map((field) => (field.fields.length ? this.tables(field.key, field.label.toLowerCase(), [], {}) : this.#field(field, [field.key])));
      return el("details", {}, el("summary", {}, group), parts);
    });
    return el("section", { class: "more" }, el("h2", {}, "More choices"), groups);
  }

  /**
   * A list of tables to add to and reorder.
   * @param {string} key
   * @param {string} noun
   * @param {string[]} first the keys that are not folded away
   * @param {Record<string, any>} fresh the values of a new one
   */
  tables(key, noun, first, fresh) {
    const [{ fields }] = this.take(key);
    const list = el("div", { class: "tables", "data-at": key });
    const count = () => this.recipe.get([key])?.length ?? 0;
    /** @type {(change: Change, open?: number) => void} */
    const change = (change, open) => {
      this.recipe.change(change);
      draw(open);
      if (!list.contains(document.activeElement)) list.querySelector("summary")?.focus();
    };
    /** @type {(index: number, open: boolean) => HTMLElement} */
    const card = (index, open) => {
      const at = [key, index];
      const summary = el("summary", { "data-focus": `${key}-${index}` });
      const name = () => fill(summary, summaryOf(this.recipe.get(at), `${noun} ${index + 1}`));
      const shown = fields.filter((field) => first.includes(field.key) || !first.length);
      shown.sort((a, b) => first.indexOf(a.key) - first.indexOf(b.key));
      const others = fields.filter((field) => !shown.includes(field));
      const make = (/** @type {Field} */ field) => this.#field(field, [...at, field.key]);
      /** @type {(text: string, to: number) => HTMLElement} */
      const mover = (text, to) => button(text, () => change({ at, to }, to), { disabled: to < 0 || to >= count() });
      name();
      return el(
        "details",
        { class: "card", open, "data-at": at.join("."), oninput: name, onchange: name },
        summary,
        el("p", { class: "error", role: "alert" }),
        shown.map(make),
        others.length > 0 && el("details", {}, el("summary", {}, `More for this ${noun}`), others.map(make)),
        el("div", { class: "row" }, mover("Move up", index - 1), mover("Move down", index + 1), button("Remove", () => change({ at, value: null }))),
      );
    };
    const draw = (open = -1) => {
      const add = () => change({ at: [key, count()], value: fresh }, count());
      const cards = Array.from({ length: count() }, (_, index) => card(index, index === open));
      fill(list, cards, el("p", { class: "error", role: "alert" }), button(`Add a ${noun}`, add, { "data-focus": `add-${key}` }));
    };
    draw();
    return list;
  }

  /**
   * @param {Field} field
   * @param {KeyPath} at
   */
  #field(field, at) {
    const inherited = at[0] === "section" && field.key !== "heading" && this.recipe.get([field.key]);
    const shown = inherited ? { ...field, usual: inherited === true ? "on" : String(inherited) } : field;
    return fieldFor(shown, at, this.recipe.get(at), (value) => this.recipe.change({ at, value }));
  }
}

/** @type {(values: Record<string, any>, fallback: string) => HTMLElement[]} */
function summaryOf(values, fallback) {
  const facts = ["size", "level", "weekdays", "dates", "from", "where", "editions"].flatMap((key) => values[key] ?? []);
  const name = values.heading || values.name || fallback[0].toUpperCase() + fallback.slice(1);
  return [el("b", {}, name), el("span", {}, facts.join(", "))];
}

/**
 * Puts each mistake by its field, and returns those that have none.
 * @param {HTMLElement} form
 * @param {import("./server.js").Mistake[]} mistakes
 */
export function placeMistakes(form, mistakes) {
  for (const error of form.querySelectorAll(".error")) error.textContent = "";
  for (const input of form.querySelectorAll("[aria-invalid]")) input.removeAttribute("aria-invalid");
  return mistakes.filter(({ at, text }) => {
    const field = form.querySelector(`[data-at="${CSS.escape(at.join("."))}"]`);
    const error = field?.querySelector(":scope > .error");
    if (!field || !error) return true;
    error.textContent += `${text} `;
    if (field.matches(".field")) field.querySelector("input, select, textarea")?.setAttribute("aria-invalid", "true");
    for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    if (field.matches(".field:focus-within")) error.scrollIntoView({ block: "nearest" });
    return false;
  });
}
