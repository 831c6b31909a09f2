// A book's screen.

import { ask, button, counted, el, fill, labelled, live, menu, section, switcher } from "./dom.js";
import { isOn, listed, nameOf } from "./fields.js";
import { Form } from "./form.js";
import { PageView } from "./pages.js";
import { call, follow } from "./server.js";
import { Thumbnails } from "./thumbnails.js";
import { addressOf } from "./work.js";

/** @typedef {import("./desk.js").Desk} Desk */

const REST_BEFORE_PREFLIGHT = 1500; // ms
const CHOOSING = [
  "size",
  "level",
  "count",
  "signs",
  "seed",
  "first_number",
  "from",
  "min_givens",
  "symmetry",
  "pick",
  "effort",
  "rule3",
  "odd",
];

/** @param {Desk} desk */
export function bookScreen(desk) {
  const { work } = desk;
  const isEdition = Boolean(work.get(["reprint"]));
  const form = new Form(work, isEdition ? CHOOSING : []);
  const [preflight, thumbnails] = [new Preflight(desk, form), new Thumbnails(form)];
  /** @type {import("./server.js").Answer | null} */
  let plan = null;
  let view = "Pages";

  const swap = (/** @type {number} */ number) => {
    const [swapped, name] = [listed(work.get(["swapped"])), plan?.puzzles[number]];
    if (!swapped.includes(name)) work.set({ swapped: [...swapped, name] }, `the swap of puzzle ${number}`);
  };
  const pages = new PageView(desk, () => refresh(), swap);
  const show = (to = view) => {
    view = plan?.cover ? to : "Pages";
    desk.update();
    return view === "Cover" ? pages.show(plan?.cover, "wide") : pages.show(plan?.inside, "facing");
  };
  const turn = (/** @type {string} */ place) => {
    show("Pages");
    pages.turnTo(plan?.places[place]);
  };
  const facts = () =>
    plan &&
    [counted(plan.inside.pages, "page"), counted(Object.keys(plan.puzzles).length, "puzzle"), plan.spine && `spine ${plan.spine}`]
      .filter(Boolean)
      .join(" · ");
  const places = () => Object.keys(plan?.places ?? {});
  fill(
    desk.bar,
    live(
      () => [Boolean(plan?.cover), view],
      () => plan?.cover && switcher("View", ["Pages", "Cover"], view, show),
    ),
    live(places, () => places().map((place) => button(place, () => turn(place), { class: "link" }))),
    el(
      "span",
      { class: "facts" },
      live(facts, () => el("span", {}, facts())),
      preflight.element,
    ),
  );
  fill(desk.view, pages.element);

  const make = async () => {
    preflight.stop();
    const { ok } = await desk.run("book/make");
    if (ok) preflight.passed();
    return ok;
  };
  /** A book that builds on this one needs this one's files. @type {(path: string, values?: object) => Promise<void>} */
  const begin = async (path, values) => {
    const isMade = (await work.save()) && work.made.all && !work.made.all.stale;
    const answer = (isMade || (await make())) && (await desk.run(path, values));
    if (answer && answer.ok) location.hash = addressOf(answer.name);
  };
  const edition = async () => {
    const keys = await askEdition(form);
    if (keys) begin("book/edition", { keys });
  };
  fill(
    desk.actions,
    desk.files("all"),
    button("Make the printer’s files", make, { class: "primary" }),
    el(
      "div",
      { class: "row even" },
      !isEdition && button("Next volume", () => begin("book/next-volume")),
      button("Another edition…", edition),
    ),
  );

  const cover = section("Cover", form.fields("cover"), thumbnails.picker("cover_design"), form.fields("blurb"));
  cover.addEventListener("input", () => (view = "Cover"));
  const sections = form.tables(
    "section",
    "section",
    ["heading", "size", "level", "count", "signs"],
    isEdition ? null : () => ({ size: "8", level: "medium", count: 12 }),
  );
  const origin = isEdition
    ? "This edition prints the puzzles of the book that it was made from, under the same numbers."
    : "To replace one puzzle, click it on its page.";
  fill(
    desk.form,
    form.fields("title", "subtitle", "author"),
    section("Puzzles", el("p", { class: "help" }, origin), sections, form.fields("hints")),
    section("Printing", form.pair("printer", "trim"), form.fields("large_print")),
    section("Look", thumbnails.picker("theme"), form.fields("symbols", "logo", "font")),
    cover,
    section(
      "Your own words",
      form.fields("introduction"),
      form.tables("page", "page", ["where", "heading", "text", "file"], () => ({ where: "back", heading: "About the author" })),
    ),
    form.rest(),
  );

  const refresh = desk.preview(async (ask) => {
    preflight.stop();
    const answer = await ask("book/preview");
    if (!answer) return;
    plan = answer;
    await show();
    preflight.startSoon(() => thumbnails.draw());
  });
}

/** The keys in which another edition differs, or null. @param {Form} form */
async function askEdition(form) {
  const printers = form.work.fields.find(({ key }) => key === "printer")?.choices ?? [];
  const large = el("input", { type: "checkbox", checked: !isOn(form.applied(["large_print"])) });
  const printer = menu(
    "Printer",
    printers.map((each) => [each, nameOf(each)]),
    form.applied(["printer"]) ?? "home",
  );
  const parts = [
    "The same puzzles under the same numbers, as a book of its own.",
    el("label", { class: "tick" }, large, "In large print"),
    labelled("Printer", printer),
  ];
  if (!(await ask("Another edition", parts, "Start the edition"))) return null;
  const roomy = large.checked && { trim: printer.value === "home" ? "a4" : "8.5x11in" };
  return { large_print: large.checked, printer: printer.value, ...roomy };
}

/** The whole book is made and checked, unsaved, whenever the user rests. */
class Preflight {
  element = el("span", { class: "preflight", role: "status" });
  #timer = 0;
  #round = 0;
  #task = "";

  /**
   * @param {Desk} desk
   * @param {Form} form
   */
  constructor(desk, form) {
    this.desk = desk;
    this.form = form;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#round++;
    if (this.#task) call("task/cancel", { task: this.#task });
    this.#task = "";
    this.desk.report("preflight", null);
    this.#say("", "");
  }

  /** @param {() => Promise<unknown>} first what else waits for a rest */
  startSoon(first) {
    const round = this.#round;
    const isCurrent = () => round === this.#round && this.desk.element.isConnected;
    this.#say("Checking…", "");
    this.#timer = setTimeout(async () => {
      if (isCurrent()) await first();
      if (!isCurrent()) return;
      const started = await this.desk.work.call("book/preflight");
      this.#task = started.task;
      const answer = await follow(started, () => isCurrent() || call("task/cancel", { task: started.task }));
      if (!isCurrent() || answer.conflict) return;
      this.#task = "";
      this.desk.report("preflight", answer);
      if (answer.ok) this.passed();
      else this.#say("Fails the printer’s checks", "fault");
    }, REST_BEFORE_PREFLIGHT);
  }

  passed() {
    const printer = this.form.applied(["printer"]) ?? "home";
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
