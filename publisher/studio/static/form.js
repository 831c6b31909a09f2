// A recipe as a form: the few fields that a screen names, and all the others folded away.

import { button, capital, counted, el, live } from "./dom.js";
import { fieldFor, listed, nameOf } from "./fields.js";

/** @typedef {import("./work.js").Field} Field */
/** @typedef {import("./server.js").KeyPath} KeyPath */
/** @typedef {import("./server.js").Remark} Remark */

const SELECTING = ["size", "level", "count"]; // with puzzles from a file, these have no default
const NOT_INHERITED = ["heading", "name", "extends"];

export class Form {
  #used;

  /**
   * @param {import("./work.js").Work} work
   * @param {string[]} [idle] keys that have no effect on this piece of work, and get no field
   */
  constructor(work, idle = []) {
    this.work = work;
    this.idle = idle;
    this.#used = new Set(idle);
  }

  /** @param {string[]} keys */
  fields(...keys) {
    return this.take(...keys).map((field) => this.#field(field, [field.key]));
  }

  /** Two fields side by side. @param {string[]} keys */
  pair(...keys) {
    return el("div", { class: "pair" }, this.fields(...keys));
  }

  /** Keys that the screen deals with in its own way. @param {string[]} keys */
  take(...keys) {
    for (const key of keys) this.#used.add(key);
    return keys.flatMap((key) => this.work.fields.filter((field) => field.key === key));
  }

  /** The value that applies at a key, if the recipe or a house style file gives one. @param {KeyPath} at */
  applied(at) {
    return this.work.get(at) ?? this.#inherited(at);
  }

  /** Every field that has not been placed, so a new setting appears by itself. */
  rest() {
    const left = this.work.fields.filter((field) => !this.#used.has(field.key));
    const groups = [...new Set(left.map((field) => field.group))].map((group) => {
      const fields = left.filter((field) => field.group === group);
      const parts = fields.map((field) =>
        field.fields.length ? this.tables(field.key, field.label.toLowerCase(), [], () => ({})) : this.#field(field, [field.key]),
      );
      return el("details", {}, this.#summary(group, fields, []), parts);
    });
    return el("section", { class: "more" }, el("h2", {}, "More choices"), groups);
  }

  /**
   * A list of tables to add to and reorder.
   * @param {string} key
   * @param {string} noun
   * @param {string[]} first the keys that are not folded away
   * @param {((number: number) => Record<string, any>) | null} fresh the values of a new one; null fixes the list
   */
  tables(key, noun, first, fresh) {
    const { work } = this;
    const fields = this.take(key)[0].fields.filter((field) => !this.idle.includes(field.key));
    const count = () => work.get([key])?.length ?? 0;
    /** @type {(change: import("./work.js").Change, label: string, open?: number) => void} */
    const change = (change, label, open) => {
      work.change([change], label);
      const cards = [...list.querySelectorAll("details")].filter((each) => each.matches(".card"));
      cards.forEach((card, index) => (card.open = index === open));
      (cards[open ?? -1]?.querySelector("summary") ?? adder).focus();
    };
    const card = (/** @type {number} */ index) => {
      const at = [key, index];
      const shown = first.length ? first.flatMap((name) => fields.filter((field) => field.key === name)) : fields;
      const others = fields.filter((field) => !shown.includes(field));
      const make = (/** @type {Field} */ field) => this.#field(field, [...at, field.key]);
      /** @type {(text: string, to: number) => HTMLElement | false} */
      const mover = (text, to) => to >= 0 && to < count() && button(text, () => change({ at, to }, `moving a ${noun}`, to));
      const facts = () =>
        summaryOf(
          (name) => (fields.some((field) => field.key === name) ? this.applied([...at, name]) : undefined),
          `${noun} ${index + 1}`,
        );
      return el(
        "details",
        { class: "card", "data-at": at.join(".") },
        el(
          "summary",
          {},
          live(facts, () => [el("b", {}, facts()[0]), el("span", {}, facts()[1])]),
        ),
        el("p", { class: "error", role: "alert" }),
        shown.map(make),
        others.length > 0 && el("details", {}, this.#summary(`More for this ${noun}`, others, at), others.map(make)),
        fresh &&
          el(
            "div",
            { class: "row" },
            mover("Move up", index - 1),
            mover("Move down", index + 1),
            button("Remove", () => change({ at, value: null }, `removing a ${noun}`)),
          ),
      );
    };
    const adder = button(`Add a ${noun}`, () =>
      change({ at: [key, count()], value: fresh?.(count() + 1) }, `adding a ${noun}`, count()),
    );
    const without = () => {
      const given = work.shared[""][key]?.length;
      if (given) return `The house style file gives ${counted(given, noun)}. Any that you add here take their place.`;
      return key === "section" && "With no section, the puzzles are as “More choices” has them.";
    };
    const cards = live(
      () => count() || without(),
      () =>
        count() ? Array.from({ length: count() }, (_, index) => card(index)) : without() && el("p", { class: "help" }, without()),
    );
    const list = el(
      "div",
      { class: "tables", "data-at": key },
      cards,
      el("p", { class: "error", role: "alert" }),
      fresh && adder,
    );
    return list;
  }

  /**
   * The heading of a fold, which names the choices that were made inside it.
   * @param {string} heading
   * @param {Field[]} fields
   * @param {KeyPath} table
   */
  #summary(heading, fields, table) {
    const isChosen = (/** @type {Field} */ { key, usual }) => {
      const value = table.length ? this.work.get([...table, key]) : this.applied([key]);
      return value !== undefined && key !== "seed" && String(value === true ? "on" : value || "") !== usual;
    };
    const chosen = () =>
      fields
        .filter(isChosen)
        .map(({ label }) => label)
        .join(", ");
    return el(
      "summary",
      {},
      heading,
      live(chosen, () => el("span", {}, chosen())),
    );
  }

  /** What applies if the key is not set: a section or a client takes it from the top. @param {KeyPath} at */
  #inherited(at) {
    const [table, index, key] = at;
    const { shared } = this.work;
    if (index === undefined) return shared[""][table];
    if (!["section", "client"].includes(String(table)) || NOT_INHERITED.includes(String(key))) return undefined;
    if (table === "section" && key === "author") return undefined; // at the top it is the book's
    return shared[`${table}.${index}`]?.[key] ?? this.work.get([key]) ?? shared[""][key];
  }

  /**
   * @param {Field} field
   * @param {KeyPath} at
   */
  #field(field, at) {
    const takesAll = () =>
      SELECTING.includes(field.key) && this.work.kind !== "series" && Boolean(this.applied([...at.slice(0, -1), "from"]));
    return live(
      () => [this.work.get(at), this.#inherited(at), takesAll()],
      (keep) =>
        fieldFor({
          field: takesAll() ? { ...field, usual: field.control === "choice" ? "" : "all in the file" } : field,
          at,
          value: this.work.get(at),
          inherited: this.#inherited(at),
          set: (value, isTyping) => keep(() => this.work.change([{ at, value }], `the change to “${field.label}”`, isTyping)),
        }),
    );
  }
}

/** A card's name, and a few facts. @type {(value: (key: string) => any, fallback: string) => string[]} */
function summaryOf(value, fallback) {
  const sizes = listed(value("size")).map((size) => (/^\d+$/.test(size) ? `${size}×${size}` : size));
  const count =
    value("count") &&
    (sizes.length > 1 || listed(value("level")).length > 1 ? `${value("count")} of each` : counted(value("count"), "puzzle"));
  const lists = ["level", "weekdays", "dates", "where", "editions"].map((key) => listed(value(key)));
  const facts = [
    sizes,
    ...lists,
    listed(value("from")).map((path) => path.split("/").at(-1)),
    [count],
    [value("lang") && nameOf(value("lang"))],
  ];
  return [
    value("heading") || value("name") || value("date") || capital(fallback),
    facts
      .map((each) => each.join(", "))
      .filter(Boolean)
      .join(" · "),
  ];
}

/** @type {(form: HTMLElement, at: KeyPath) => Element | null} */
const fieldAt = (form, at) => form.querySelector(`[data-at="${CSS.escape(at.join("."))}"]`);

/** What to call a field in a sentence. @type {(form: HTMLElement, at: KeyPath) => string} */
export function labelAt(form, at) {
  const label = fieldAt(form, at)?.querySelector(":scope > label, :scope > legend, :scope > summary b")?.textContent;
  return label ? `“${label}”` : "Something on the left";
}

/** @param {Element} field */
function unfold(field) {
  for (let fold = field.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
}

/**
 * True if the form has such a field.
 * @param {HTMLElement} form
 * @param {KeyPath} at
 * @param {boolean} [go] take the user there
 */
export function showField(form, at, go = true) {
  const field = fieldAt(form, at);
  if (field && go) {
    unfold(field);
    field.scrollIntoView({ block: "center" });
    /** @type {HTMLElement | null} */ (field.querySelector("input, select, textarea"))?.focus();
  }
  return Boolean(field);
}

/**
 * Puts each mistake and caution by its field, and returns the mistakes that have none.
 * @param {HTMLElement} form
 * @param {Remark[]} mistakes
 * @param {Remark[]} cautions
 */
export function placeRemarks(form, mistakes, cautions) {
  /** @type {(remarks: Remark[], field: Element) => string} */
  const about = (remarks, field) =>
    remarks.flatMap(({ at, text }) => (at.join(".") === field.getAttribute("data-at") ? text : [])).join("\n");
  for (const field of form.querySelectorAll("[data-at]")) {
    const [error, caution] = [".error", ".caution"].map((name) => field.querySelector(`:scope > ${name}`));
    const text = about(mistakes, field);
    if (caution) caution.textContent = about(cautions, field);
    if (!error || error.textContent === text) continue;
    error.textContent = text;
    if (field.matches(".field"))
      field.querySelector("input, select, textarea")?.setAttribute("aria-invalid", String(Boolean(text)));
    if (text) unfold(field);
    if (text && field.matches(".field:focus-within")) error.scrollIntoView({ block: "nearest" });
  }
  return mistakes.filter(({ at }) => !fieldAt(form, at));
}
