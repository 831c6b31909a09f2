// The series' screen.

import { STATES, daysAround, entryOn, inWords, month, plus, today } from "./calendar.js";
import { Desk, switcher } from "./desk.js";
import { ask, button, el, fill } from "./dom.js";
import { Form } from "./form.js";
import { gridTable } from "./grid.js";
import { PageView } from "./pages.js";
import { call, latest } from "./server.js";

/** @typedef {import("./calendar.js").Entry} Entry */

/** @param {string} name */
export function seriesScreen(name) {
  const desk = new Desk();
  const pages = new PageView((answer) => desk.report(answer));
  const [calendar, issue] = [el("div", { class: "calendar" }), el("div", { class: "issue" })];
  /** @type {import("./recipe.js").Recipe} */
  let recipe;
  /** @type {import("./server.js").Answer} */
  let known;
  let [day, client, file] = ["", "", ""];
  /** @type {string[]} */
  let clients = [];

  const choose = (/** @type {string} */ chosen) => {
    day = chosen;
    refresh();
  };

  const refresh = latest(async (isStale) => {
    const days = daysAround(day || today());
    const answer = await call("series/calendar", { name, first: days[0], last: days.at(-1) });
    if (isStale() || !desk.report(answer)) return;
    known = answer;
    if (!day) return choose(known.next?.first > today() && !entryOn(known.entries, today()) ? known.next.first : today());
    const entry = entryOn(known.entries, day);
    fill(calendar, month(day, known.entries, choose));
    drawIssue(entry);
    const view = entry?.number ? await call("series/show", { name, day, client, file }) : null;
    if (isStale() || (view && !desk.report(view))) return;
    if (view) ({ client, file, clients } = /** @type {any} */ (view));
    drawIssue(entry);
    drawBar(view?.files ?? []);
    pages.show(view?.shown ?? { id: "", pages: 0 }, "single");
  });

  const drawBar = (/** @type {string[]} */ files) => {
    const chooseClient = (/** @type {string} */ to) => {
      client = to;
      refresh();
    };
    const onchange = () => {
      file = menu.value;
      refresh();
    };
    const menu = el("select", { "aria-label": "File", "data-focus": "file", onchange }, files.map((each) => el("option", { selected: each === file }, each)));
    fill(
      desk.bar,
      files.length > 0 && clients.length > 1 && switcher("Client", clients.map((each) => [each, each]), client, chooseClient),
      files.length > 1 ? menu : el("span", {}, files[0] ?? "No pages to show for this day."),
    );
  };

  /** @param {Entry | undefined} entry */
  const drawIssue = (entry) => {
    if (!entry) return fill(issue, el("h3", {}, inWords(day)), el("p", { class: "help" }, "The series has no issue on this day."));
    const { state, number, puzzles } = entry;
    const facts = [STATES[state], number && `issue ${number}`, puzzles.length && `puzzle${puzzles.length > 1 ? "s" : ""} ${puzzles.join(" to ")}`];
    const downloads = clients.map((each) => button(each ? `Download for ${each}` : "Download the files", () => fetchFiles(entry, each)));
    fill(
      issue,
      el("h3", {}, inWords(entry.first)),
      el("p", { class: "help" }, facts.filter(Boolean).join(" · ")),
      el(
        "div",
        { class: "row wrap" },
        (state === "due" || state === "fixed") && button("Publish…", () => publish(entry), { class: "primary", "data-focus": "act" }),
        state === "due" && button("Skip", () => setSkipped([...known.skipped, [entry.first, entry.last]]), { "data-focus": "skip" }),
        state === "skipped" && button("Do not skip", () => setSkipped(without(known.skipped, entry)), { "data-focus": "skip" }),
        state === "published" && downloads,
      ),
    );
  };

  /** @param {string[][]} ranges */
  const setSkipped = async (ranges) => {
    const value = ranges.sort().map(([first, last]) => (first === last ? first : `${first} to ${last}`));
    await recipe.change({ at: ["skip"], value });
    const input = desk.form.querySelector('[data-at="skip"] input');
    if (input instanceof HTMLInputElement) input.value = value.join(", ");
  };

  /** @param {Entry} entry */
  const publish = async (entry) => {
    const passed = entry.state === "due" ? (entry.number ?? 0) - known.next.number : 0;
    const earlier = passed ? ` The ${passed === 1 ? "issue" : `${passed} issues`} due before it will be fixed too, but not written.` : "";
    const text = `Its puzzles and numbers go into the ledger, and never come again.${earlier}`;
    if (!(await ask(`Publish issue ${entry.number}, of ${inWords(entry.first)}?`, text, "Publish"))) return;
    await recipe.save();
    const answer = await desk.run("series/publish", { name, day: entry.first });
    if (!answer) return;
    await refresh();
    desk.report(answer);
  };

  /**
   * @param {Entry} entry
   * @param {string} whose
   */
  const fetchFiles = async (entry, whose) => {
    const paths = (await desk.run("series/publish", { name, day: entry.first }))?.files[whose];
    if (paths) desk.download(paths, paths.length > 1 ? `${whose || "issue"}-${entry.first}.zip` : undefined);
  };

  const drawForm = (/** @type {import("./recipe.js").Recipe} */ opened) => {
    const form = new Form((recipe = opened));
    fill(
      desk.form,
      calendar,
      issue,
      el("section", {}, el("h2", {}, "The series"), form.fields("title", "start", "every", "answers", "editions", "width", "height")),
      el("section", {}, el("h2", {}, "Puzzles"), form.tables("section", "section", ["heading", "size", "level", "count", "weekdays", "dates"], { size: "8", level: "medium" })),
      el("section", {}, el("h2", {}, "Clients"), form.tables("client", "client", ["name", "title", "lang", "editions", "width", "height", "logo"], { name: "new-client" })),
      form.rest(),
    );
  };
  fill(desk.actions, lookUp(name, choose));
  desk.setStage(pages.element);
  desk.open("series", name, drawForm, refresh);
  return desk.element;
}

/** @type {(ranges: string[][], entry: Entry) => string[][]} */
const without = (ranges, { first, last }) =>
  ranges
    .flatMap(([from, to]) => [[from, to < first ? to : plus(first, -1)], [from > last ? from : plus(last, 1), to]])
    .filter(([from, to]) => from <= to);

/**
 * @param {string} name
 * @param {(day: string) => void} choose
 */
function lookUp(name, choose) {
  const found = el("div", { class: "found", role: "status" });
  const input = el("input", { type: "number", min: 1, required: true, placeholder: "Puzzle number", "aria-label": "Puzzle number" });
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const answer = await call("series/lookup", { name, number: Number(input.value) });
    if (answer.mistakes.length) return fill(found, el("p", { class: "error" }, answer.mistakes[0].text));
    fill(
      found,
      el("p", {}, `Puzzle ${input.value}, ${answer.level}, appeared on ${inWords(answer.day)}. `, button("Close", () => fill(found), { class: "link" })),
      el("div", { class: "row" }, gridTable(answer.rows), gridTable(answer.solution, { givens: answer.rows })),
    );
    choose(answer.day);
  };
  return [found, el("form", { class: "row", onsubmit }, input, el("button", {}, "Look up"))];
}
