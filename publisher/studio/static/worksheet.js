// The worksheets' screen.

import { freshSeed } from "./book.js";
import { classList, emptyList, pupilTable } from "./class-list.js";
import { Desk, switcher } from "./desk.js";
import { button, el, fill } from "./dom.js";
import { Form } from "./form.js";
import { PageView } from "./pages.js";
import { call, latest } from "./server.js";

/** @typedef {{path: string, made: string, codes: string[], names: string[]}} EarlierSet */

/** @type {[string, string][]} */
const MODES = [["set", "One set"], ["course", "A course"], ["late", "Late pupil"], ["lost", "Lost sheet"]];
// These belong to one list or one run, and the screen asks for them in its own way.
const NOT_KEPT = ["roster", "names", "class", "tab", "levels", "level_column", "weeks", "add_to", "reprint", "code", "section"];

/** @param {string} name */
export function worksheetScreen(name) {
  const desk = new Desk();
  const pages = new PageView((answer) => desk.report(answer));
  const [top, choices] = [el("div"), el("div")];
  /** @type {import("./recipe.js").Recipe} */
  let recipe;
  /** @type {ReturnType<typeof classList>} */
  let list;
  // All of this is kept in the server's memory, and in no file.
  const state = { mode: "set", list: emptyList(), late: [{ name: "" }], weeks: "6", set: "", code: "", lostName: "" };
  let [week, view] = [1, "Sheets"];

  const job = () => {
    const { mode, set, code } = state;
    if (mode === "late") return { name, options: { add_to: set }, pupils: state.late };
    if (mode === "lost") return { name, options: { reprint: set, code }, pupils: [{ name: state.lostName }] };
    return { name, options: { weeks: mode === "course" ? state.weeks : null }, pupils: state.list.pupils };
  };
  const isEarlier = () => state.mode === "late" || state.mode === "lost";
  const obstacle = () => {
    if (isEarlier()) return state.set ? "" : "No set has been made in this folder yet. Make one first.";
    return state.list.read && !state.list.read.pupils ? "The class list could not be read yet. See the note under it." : "";
  };
  /** @type {(text: string) => boolean} */
  const stoppedBy = (text) => Boolean(text) && !desk.report({ mistakes: [{ at: [], text }], warnings: [] });

  const remember = latest(() => call("worksheet/remember", { screen: state }));
  const refresh = latest(async (isStale) => {
    if (stoppedBy(obstacle())) return;
    const answer = await call("worksheet/plan", { ...job(), week });
    if (isStale() || !desk.report(answer)) return;
    const show = (to = view) => {
      view = to in answer.shown ? to : "Sheets";
      const views = ["Sheets", "Key", "Slides"].filter((each) => each in answer.shown);
      const weeks = Array.from({ length: state.mode === "course" ? Number(state.weeks) : 0 }, (_, n) => el("option", { value: n + 1, selected: n + 1 === week }, `Week ${n + 1}`));
      const turn = () => {
        week = Number(menu.value);
        refresh();
      };
      const menu = el("select", { "aria-label": "Week", "data-focus": "week", onchange: turn }, weeks);
      fill(
        desk.bar,
        weeks.length > 1 && menu,
        views.length > 1 && switcher("View", views.map((each) => [each, each]), view, show),
        el("span", {}, `${answer.shown[view].pages} pages`),
        state.mode !== "lost" && el("span", { class: "facts" }, button("Other puzzles", reseed, { "data-focus": "seed" })),
      );
      return pages.show(answer.shown[view], view === "Slides" ? "wide" : "single");
    };
    await show();
  });
  const reseed = () => recipe.change({ at: ["seed"], value: freshSeed() });
  const changed = () => {
    remember();
    refresh();
  };

  /** @type {(label: string, key: "weeks" | "lostName", at: string) => HTMLElement} */
  const typed = (label, key, at) => {
    const oninput = () => {
      state[key] = input.value;
      changed();
    };
    const input = el("input", { type: "text", value: state[key], autocomplete: "off", spellcheck: "false", oninput });
    return el("div", { class: "field", "data-at": at }, el("label", {}, label, input), el("p", { class: "error", role: "alert" }));
  };
  /** @type {(label: string, options: string[][], value: string, set: (value: string) => void) => HTMLElement} */
  const menu = (label, options, value, set) => {
    const onchange = () => {
      set(select.value);
      drawTop();
    };
    const select = el("select", { "data-focus": label, onchange }, options.map(([each, text]) => el("option", { value: each, selected: each === value }, text)));
    return el("div", { class: "field" }, el("label", {}, label, select));
  };

  /** The choice of an earlier set, and what goes with it. */
  const earlier = async () => {
    /** @type {EarlierSet[]} */
    const sets = (await call("worksheet/sets", { pupils: state.list.pupils })).sets ?? [];
    const set = sets.find(({ path }) => path === state.set) ?? sets[0];
    state.set = set?.path ?? "";
    if (!set) return [];
    const labels = sets.map(({ path, made }) => [path, `${path.replace(/.*\/|\.manifest\.json$/g, "")}, ${new Date(made).toLocaleDateString()}`]);
    const which = menu("The class’s set", labels, state.set, (path) => (state.set = path));
    if (state.mode === "late") return [which, el("fieldset", { class: "field" }, el("legend", {}, "Who is late?"), pupilTable(state.late, changed))];
    const pick = (/** @type {string} */ code) => Object.assign(state, { code, lostName: set.names[set.codes.indexOf(code)] ?? "" });
    if (!set.codes.includes(state.code)) pick(set.codes[0]);
    const codes = set.codes.map((code, n) => [code, `${code} ${set.names[n] ?? ""}`]);
    return [which, menu("The sheet’s code, from the key", codes, state.code, pick), typed("The name to print", "lostName", "lost")];
  };

  const drawTop = latest(async (isStale) => {
    const parts = isEarlier() ? await earlier() : [list.element, state.mode === "course" && typed("Weeks", "weeks", "weeks")];
    if (isStale()) return;
    const setMode = (/** @type {string} */ mode) => {
      state.mode = mode;
      drawTop();
    };
    fill(top, switcher("What to print", MODES, state.mode, setMode), parts);
    choices.hidden = isEarlier();
    changed();
  });

  const drawForm = (/** @type {import("./recipe.js").Recipe} */ opened) => {
    const form = new Form((recipe = opened));
    form.take(...NOT_KEPT);
    fill(choices, form.fields("level", "size", "symbols", "lesson", "title"), form.rest());
  };

  const make = async () => {
    await Promise.all([recipe.save(), list.settled()]);
    const answer = !stoppedBy(obstacle()) && (await desk.run("worksheet/make", job()));
    if (!answer) return;
    desk.offer("Ready to print.", answer.files);
    desk.download(answer.files, answer.files.length > 1 ? "worksheets.zip" : undefined);
  };

  desk.setStage(pages.element);
  (async () => {
    Object.assign(state, (await call("worksheet/recall")).screen);
    list = classList(state.list, changed);
    fill(desk.form, top, choices);
    recipe = await desk.open("worksheet", name, drawForm, refresh);
    await drawTop();
    fill(desk.actions, button("Make the PDF", make, { class: "primary" }));
  })();
  return desk.element;
}
