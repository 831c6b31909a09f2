// A class's screen: its pupils and choices, the next set, and the sets that it has had.

import { classList } from "./class-list.js";
import { handOver, setTools } from "./class-set.js";
import { button, counted, dayOf, el, fill, live, menu, note, section, switcher } from "./dom.js";
import { Form } from "./form.js";
import { PageView } from "./pages.js";
import { failure } from "./server.js";

/**
 * @typedef {object} OnView
 * @property {string} key of the set that is open, or "" for the next one
 * @property {number} week
 * @property {string} view
 * @property {import("./server.js").Answer | null} answer what the server said of it
 */

/** @param {import("./desk.js").Desk} desk */
export function classScreen(desk) {
  const { work } = desk;
  const form = new Form(work);
  const pages = new PageView(desk, () => refresh());
  const list = classList(desk);
  /** @type {OnView} */
  const now = { key: "", week: 1, view: "", answer: null };

  const look = (/** @type {Partial<OnView>} */ at) => {
    if (at.key !== undefined) Object.assign(now, { week: 1, view: "", answer: null });
    Object.assign(now, at);
    desk.update();
    return refresh();
  };
  /** @type {(key: string, again: boolean) => Promise<void>} */
  const make = async (key, again) => {
    if (!(await list.settled())) return desk.report("job", failure("Finish adding the list first, or discard it.", ["roster"]));
    const answer = await desk.run("class/make", { key, again });
    if (!answer.ok) return void refresh();
    await handOver(desk, key, answer.files, `${work.made[key].label} is ready to print.`);
    look({ key });
  };
  const nextKey = () => `set-${Object.keys(work.made).filter((key) => key.startsWith("set-")).length + 1}`;
  const mainAction = () => {
    if (now.key) return button("Start the next set", () => look({ key: "" }), { class: "primary", "data-focus": "main" });
    return button(work.get(["weeks"]) ? "Make the course" : "Make the sheets", () => make(nextKey(), false), {
      class: "primary",
      "data-focus": "main",
    });
  };
  fill(
    desk.actions,
    live(() => [now.key, Boolean(work.get(["weeks"]))], mainAction),
  );

  const source = () => work.get(["from"]);
  const ownAgain = () =>
    work.set({ from: null, same: null, per_page: null, size: "6", level: "easy" }, "going back to new puzzles");
  fill(
    desk.form,
    list.element,
    section(
      "The puzzles",
      live(
        source,
        () =>
          source() &&
          note(
            `These sheets print the puzzles in ${source()}.`,
            "",
            button("Use new puzzles again", ownAgain, { class: "link" }),
          ),
      ),
      form.fields("level"),
      form.pair("size", "symbols"),
      form.fields("weeks", "signs", "lesson", "children"),
    ),
    section("The sheets", form.pair("class", "title"), form.pair("lang", "paper")),
    form.rest(),
  );

  const tools = setTools(desk, now, look, () => make(now.key, true));
  const card = (/** @type {string} */ key) => {
    const made = work.made[key];
    const opener = button("", () => look({ key }), { "aria-pressed": String(key === now.key), "data-focus": `open-${key}` });
    fill(opener, el("b", {}, made?.label ?? "Next set"), el("span", {}, made ? dayOf(made.when) : "Not made yet"));
    return el("div", { class: "entry" }, opener, made && key === now.key && tools(key));
  };
  const sets = () => Object.keys(work.made).reverse();
  const side = () => sets().length > 0 && el("nav", { class: "side", "aria-label": "Sets" }, ["", ...sets()].map(card));
  fill(
    desk.view,
    live(() => [sets(), now.key], side),
    pages.element,
  );

  const reseed = () => work.set({ seed: String(Math.floor(Math.random() * 1e9)) }, "the other puzzles");
  const bar = () => {
    const { views = [], weeks = 1, shown } = /** @type {Record<string, any>} */ (now.answer ?? {});
    const choose = (/** @type {string} */ view) => look({ view });
    const names = work.made[now.key]?.files ?? {};
    const weekly = Array.from({ length: weeks }, (_, n) => [String(n + 1), `Week ${n + 1}`]);
    return [
      el("b", {}, work.made[now.key]?.label ?? (sets().length ? "Next set" : "Preview")),
      !now.key && weeks > 1 && menu("Week", weekly, String(now.week), (week) => look({ week: Number(week) })),
      views.length > 1 &&
        (now.key
          ? menu(
              "File",
              views.map((/** @type {string} */ path) => [path, names[path]]),
              now.view,
              choose,
            )
          : switcher("View", views, now.view, choose)),
      shown && el("span", {}, counted(shown.pages, "page")),
    ];
  };
  fill(
    desk.bar,
    live(() => [now.key, now.week, now.view, now.answer?.views, now.answer?.weeks, now.answer?.shown.pages, sets()], bar),
    live(
      () => [now.key, source()],
      () => !now.key && !source() && el("span", { class: "facts" }, button("Other puzzles", reseed)),
    ),
  );

  const refresh = desk.preview(async (ask) => {
    const { key, week, view } = now;
    const answer = await (key ? ask("class/set", { key, week, view }) : ask("class/preview", { week, view }));
    if (!answer) return;
    Object.assign(now, { answer, view: answer.view, week: Math.min(week, answer.weeks) });
    desk.update();
    await pages.show(answer.shown, /slides/i.test(now.view) ? "wide" : "single");
  });
}
