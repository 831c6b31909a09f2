// The book's screen.

import { Desk, follow, switcher } from "./desk.js";
import { button, counted, el, fill } from "./dom.js";
import { listed, nameOf } from "./fields.js";
import { Form } from "./form.js";
import { PageView } from "./pages.js";
import { call, latest } from "./server.js";

/** @typedef {import("./recipe.js").Recipe} Recipe */

const REST_BEFORE_PREFLIGHT = 1500; // ms

export const freshSeed = () => Math.floor(Math.random() * 1e9);

/** @param {string} name */
export function bookScreen(name) {
  const desk = new Desk();
  const preflight = new Preflight(name, desk);
  const thumbnails = new Thumbnails(name);
  /** @type {Recipe} */
  let recipe;
  /** @type {import("./server.js").Answer} */
  let plan;
  let view = "inside";

  const swaps = () => listed(recipe.get(["swapped"])).map(Number);
  const setSwaps = (/** @type {number[]} */ value) => recipe.change({ at: ["swapped"], value });
  const pages = new PageView((answer) => desk.report(answer), (number) => setSwaps([...swaps(), number]));

  const showPlan = (to = view) => {
    view = plan.cover ? to : "inside";
    const turn = async (/** @type {number} */ page) => {
      showPlan("inside");
      pages.turnTo(page);
    };
    const facts = [counted(plan.inside.pages, "page"), counted(plan.puzzles, "puzzle"), plan.spine && `spine ${plan.spine}`];
    const places = Object.entries(plan.places).map(([text, page]) => button(text, () => turn(page), { class: "link", "data-focus": text }));
    fill(
      desk.bar,
      plan.cover && switcher("View", [["inside", "Pages"], ["cover", "Cover"]], view, showPlan),
      places,
      swaps().length > 0 && button(`Undo the swap of ${swaps().at(-1)}`, () => setSwaps(swaps().slice(0, -1)), { "data-focus": "unswap" }),
      el("span", { class: "facts" }, el("span", {}, facts.filter(Boolean).join(" · ")), preflight.element),
    );
    return pages.show(plan[view], view === "cover" ? "wide" : "facing");
  };

  const refresh = latest(async (isStale) => {
    preflight.stop();
    const answer = await call("book/plan", { name });
    if (isStale() || !desk.report(answer)) return;
    plan = answer;
    await showPlan();
    preflight.startSoon(answer.warnings, () => thumbnails.draw());
  });

  const drawForm = (/** @type {Recipe} */ opened) => {
    recipe = opened;
    // Without a seed, each change of the look would bring other puzzles.
    if (recipe.get(["seed"]) === undefined) recipe.change({ at: ["seed"], value: freshSeed() });
    const form = new Form(recipe);
    form.take("swap", "swapped");
    /** @type {(heading: string, ...parts: (Node | Node[])[]) => HTMLElement} */
    const part = (heading, ...parts) => el("section", {}, el("h2", {}, heading), ...parts);
    const cover = part("Cover", form.fields("cover"), thumbnails.picker(form, "cover_design"), form.fields("blurb"));
    cover.addEventListener("change", () => (view = "cover"));
    fill(
      desk.form,
      form.fields("title", "subtitle", "author"),
      part("Puzzles", form.tables("section", "section", ["heading", "size", "level", "count"], { size: "8", level: "medium", count: 12 }), form.fields("hints")),
      part("Printing", form.fields("printer", "trim")),
      part("Look", thumbnails.picker(form, "theme"), form.fields("symbols", "logo", "font")),
      cover,
      part("Your own pages", form.tables("page", "page", ["where", "heading", "text", "file"], { where: "back", heading: "About the author" })),
      form.rest(),
    );
  };

  const make = async () => {
    await recipe.save();
    preflight.stop();
    const answer = await desk.run("book/make", { name });
    if (!answer) return;
    preflight.passed(answer.printer);
    /** @type {string[]} */
    const files = answer.files.filter((/** @type {string} */ path) => !path.endsWith(".json"));
    desk.offer("Your book is ready.", files);
  };
  fill(desk.actions, button("Make the printer’s files", make, { class: "primary" }));
  desk.setStage(pages.element);
  desk.open("book", name, drawForm, refresh);
  return desk.element;
}

/** The whole book is made and checked, unsaved, whenever the user rests. */
class Preflight {
  element = el("span", { class: "preflight", role: "status" });
  #timer = 0;
  #round = 0;
  #task = "";

  /**
   * @param {string} name
   * @param {Desk} desk
   */
  constructor(name, desk) {
    this.name = name;
    this.desk = desk;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#round++;
    if (this.#task) call("task/cancel", { task: this.#task });
    this.#task = "";
    this.#say("", "");
  }

  /**
   * @param {string[]} warnings that are on show already
   * @param {() => Promise<unknown>} first what else waits for a rest
   */
  startSoon(warnings, first) {
    const round = this.#round;
    const isCurrent = () => round === this.#round && this.desk.element.isConnected;
    this.#say("Checking…", "");
    this.#timer = setTimeout(async () => {
      if (isCurrent()) await first();
      if (!isCurrent()) return;
      const started = await call("book/preflight", { name: this.name });
      this.#task = started.task;
      const answer = await follow(started, () => isCurrent() || call("task/cancel", { task: started.task }));
      if (!isCurrent()) return;
      this.#task = "";
      if (this.desk.report({ ...answer, warnings: [...new Set([...warnings, ...answer.warnings])] })) this.passed(answer.printer);
      else this.#say("Fails the printer’s checks", "fault");
    }, REST_BEFORE_PREFLIGHT);
  }

  /** @param {string} printer */
  passed(printer) {
    this.#say(["home", "screen"].includes(printer) ? "Every grid proofed" : `Passes our checks for ${nameOf(printer)}`, "good");
  }

  /**
   * @param {string} text
   * @param {string} tone
   */
  #say(text, tone) {
    this.element.textContent = text;
    this.element.dataset.tone = tone;
  }
}

/** Choices that are shown as this very book would look with each. */
class Thumbnails {
  /** @type {Map<HTMLElement, {key: string, choice: string}>} */
  #frames = new Map();
  /** @type {Set<Element>} */
  #inView = new Set();
  /** @type {Set<Element>} */
  #current = new Set();
  #watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.#inView[isIntersecting ? "add" : "delete"](target);
    this.#load();
  });

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {Form} form
   * @param {string} key
   */
  picker(form, key) {
    return form.take(key).map((field) => {
      const chosen = String(form.recipe.get([key]) ?? field.usual).toLowerCase();
      const choices = field.choices.map((choice) => {
        const frame = el("span", { class: "picture" });
        this.#frames.set(frame, { key, choice });
        this.#watcher.observe(frame);
        const onchange = () => form.recipe.change({ at: [key], value: choice });
        return el("label", {}, el("input", { type: "radio", name: key, checked: choice === chosen, onchange }), frame, nameOf(choice));
      });
      const error = el("p", { class: "error", role: "alert" });
      return el("fieldset", { class: "field", "data-at": key }, el("legend", {}, field.label), el("div", { class: "thumbnails" }, choices), error);
    });
  }

  /** After a change. Those out of view wait until they are seen. */
  draw() {
    this.#current.clear();
    return this.#load();
  }

  #load = latest(async (isStale) => {
    for (const [frame, values] of this.#frames) {
      if (isStale()) return;
      if (!this.#inView.has(frame) || this.#current.has(frame)) continue;
      this.#current.add(frame);
      const { image } = await call("book/thumbnail", { name: this.name, ...values });
      if (image) fill(frame, el("img", { src: image, alt: "" }));
    }
  });
}
