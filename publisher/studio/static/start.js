// The first screen: all the work in the folder, and things to start from.

import { acceptDrops, askLine, button, counted, dayOf, el, fill, live, note, update } from "./dom.js";
import { folderButtons } from "./folder.js";
import { gridTable } from "./grid.js";
import { copy, putAway, rename } from "./manage.js";
import { beginManuscripts } from "./manuscript.js";
import { call } from "./server.js";
import { Work, addressOf } from "./work.js";

/** @typedef {import("./server.js").Answer} Answer */
/** @typedef {{name: string, kind?: string, noun: string, title: string, facts: string[], changed: string, away?: boolean}} Listed */
/** @typedef {{id: string, kind: string, name: string, text: string, asks: string, suggests: string | null}} Starter */

const SEARCH_FROM = 8; // pieces of work
const WITH_PICTURES = ["class", "book", "series"];

/** @param {HTMLElement} top the header's place for the screen's own buttons */
export function startScreen(top) {
  const notes = el("div", { class: "notes", role: "status" });
  const screen = el("div", { class: "start" });
  /** @type {Listed[]} */
  let works = [];
  let wanted = "";

  /** @type {(answer: Answer | null, ...done: import("./dom.js").Child[]) => void} */
  const report = (answer, ...done) => {
    const [mistakes, warnings] = [answer?.mistakes ?? [], answer?.warnings ?? []];
    const told = !mistakes.length && done.length > 0 && el("div", { class: "note good" }, el("p", {}, done));
    fill(
      notes,
      told,
      mistakes.map(({ text }) => note(text, "fault")),
      warnings.map(({ text }) => note(text)),
    );
  };
  const list = async () => {
    const answer = await call("shelf");
    works = answer.works ?? [];
    screen.classList.toggle("has-work", works.length > 0);
    update(screen);
    return answer;
  };
  /** @type {(listed: Listed, act: (work: Work) => Promise<Answer | null>, ...done: import("./dom.js").Child[]) => Promise<void>} */
  const manage = async ({ name }, act, ...done) => {
    const work = new Work(name);
    const opened = await work.load();
    report(opened.ok ? await act(work) : opened, ...done);
    await list();
  };
  const bringBack = (/** @type {Listed} */ each) => manage(each, (work) => putAway(work, false));

  const row = (/** @type {Listed} */ each) => {
    const { name, kind, noun, title, facts, changed, away } = each;
    /** @type {(text: string, act: () => unknown) => HTMLElement} */
    const action = (text, act) =>
      button(text, act, { class: "quiet", "aria-label": `${text}: ${title}`, "data-focus": text + name });
    const undo = () => button("Undo", () => bringBack(each), { class: "link" });
    const actions = away
      ? [action("Bring back", () => bringBack(each))]
      : [
          action("Rename", () => manage(each, rename)),
          action("Copy", () => manage(each, copy)),
          action("Put away", () =>
            manage(each, (work) => putAway(work, true), `“${title}” is put away, at the end of this list. `, undo()),
          ),
        ];
    return el(
      "li",
      { "data-kind": kind },
      el("span", { class: "mark", "aria-hidden": "true" }),
      el("div", {}, el("a", { href: addressOf(name) }, title), el("p", {}, [noun, ...facts, dayOf(changed)].join(" · "))),
      kind && el("div", { class: "row" }, actions),
    );
  };
  const rows = () => {
    const found = works.filter(({ title, noun, facts }) => [title, noun, ...facts].join(" ").toLowerCase().includes(wanted));
    const [here, away] = [false, true].map((isAway) => found.filter((each) => Boolean(each.away) === isAway));
    return [
      el("ul", {}, here.map(row)),
      wanted && !found.length && el("p", { class: "help" }, "Nothing has that in its name."),
      away.length > 0 &&
        el("details", { open: !here.length }, el("summary", {}, `Put away (${away.length})`), el("ul", {}, away.map(row))),
    ];
  };
  const search = el("input", { type: "search", placeholder: "Find by name or kind", "aria-label": "Find by name or kind" });
  search.addEventListener("input", () => {
    wanted = search.value.trim().toLowerCase();
    update(screen);
  });

  const begin = async (/** @type {Starter} */ { id, name, asks, suggests }) => {
    const title = await askLine(name, asks, suggests ?? "", "Start", "You can change it later.");
    const answer = title ? await call("shelf/new", { id, title }) : null;
    report(answer);
    if (answer?.ok) location.hash = addressOf(answer.name);
  };
  const check = async (/** @type {File[]} */ files) => {
    const { names, mistakes } = await beginManuscripts(files);
    if (names.length === 1 && !mistakes.length) return void (location.hash = addressOf(names[0]));
    report({ ok: true, mistakes, warnings: [] }, `${counted(names.length, "manuscript")} added. Each is checked by itself.`);
    await list();
  };

  fill(top);
  list().then((answer) => {
    report(answer);
    if (!answer.ok) return fill(screen, notes);
    if (!screen.isConnected) return;
    fill(top, folderButtons(answer.folder, report));
    const heading = () => [el("h1", { tabindex: -1 }, "Your work"), works.length >= SEARCH_FROM && search];
    const shelf = el(
      "section",
      { class: "shelf" },
      el(
        "div",
        { class: "row spread" },
        live(() => works.length >= SEARCH_FROM, heading),
      ),
      live(() => [works, wanted], rows),
    );
    const title = () =>
      works.length ? el("h2", {}, "Start something new") : el("h1", { tabindex: -1 }, "What do you want to make?");
    fill(
      screen,
      notes,
      shelf,
      el(
        "section",
        { class: "new" },
        live(() => works.length > 0, title),
        starters(answer.starters, begin, check),
      ),
    );
  });
  acceptDrops(screen, check);
  return screen;
}

/**
 * @param {Starter[]} offered
 * @param {(starter: Starter) => unknown} begin
 * @param {(files: File[]) => unknown} check
 */
function starters(offered, begin, check) {
  /** @type {(picture: Node | null, name: string, text: string, act: () => unknown) => HTMLElement} */
  const card = (picture, name, text, act) => {
    const made = button("", act, { class: "starter", "data-focus": name });
    fill(
      made,
      picture && el("span", { class: "picture", "aria-hidden": "true" }, picture),
      el("b", {}, name),
      el("span", {}, text),
    );
    return made;
  };
  /** @type {(picture: (id: string) => Node | null, keep: (kind: string) => boolean) => HTMLElement[]} */
  const cards = (picture, keep) =>
    offered.filter(({ kind }) => keep(kind)).map((each) => card(picture(each.id), each.name, each.text, () => begin(each)));
  const input = el("input", { type: "file", multiple: true, hidden: true, onchange: () => check([...(input.files ?? [])]) });
  const faulty = gridTable(
    { rows: ["1..0..", "..00.1", ".000.1", "......", "00.1..", ".1..00"] },
    { marks: { "3,2": "fault", "3,3": "fault", "3,4": "fault" } },
  );
  const begun = gridTable(
    { rows: [".1.0", "..0.", "....", "...."], signs: [[2, 1, 3, 1, "x"]] },
    { marks: { "3,2": "changed" } },
  );
  const choose = () => {
    input.value = "";
    input.click();
  };
  return [
    el(
      "div",
      { class: "starters" },
      cards(
        (id) => el("img", { src: new URL(`starters/${id}.webp`, import.meta.url), alt: "" }),
        (kind) => WITH_PICTURES.includes(kind),
      ),
      card(faulty, "Check a manuscript", "Choose files or photos, or drop them here.", choose),
      cards(
        () => begun,
        (kind) => kind === "manuscript",
      ),
    ),
    el(
      "div",
      { class: "starters small" },
      cards(
        () => null,
        (kind) => ![...WITH_PICTURES, "manuscript"].includes(kind),
      ),
    ),
    input,
  ];
}
