// A series' inbox, its status, and its readers' questions.

import { inWords } from "./calendar.js";
import { acceptDrops, button, capital, counted, el, fileButton, fill, labelled, live, menu, note, section } from "./dom.js";
import { listed } from "./fields.js";
import { showField } from "./form.js";
import { gridTable } from "./grid.js";
import { upload } from "./server.js";
import { addressOf } from "./work.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./series.js").Tab} Tab */
/** @typedef {{key: string, name: string, file: string, path: string, author: string | null, grid: import("./grid.js").Grid | null, level: string | null, state: string, reason: string}} Submission */
/** @typedef {{heading: string | null, waiting: Submission[], passedOver: Submission[], runsOut: string | null, fallback: boolean}} Queue */

/** @type {(label: string, ...parts: import("./dom.js").Child[]) => HTMLElement} */
const sheet = (label, ...parts) => el("div", { class: "reading-room", tabindex: 0, role: "region", "aria-label": label }, parts);

/** @param {Queue} queue */
function outlook({ waiting, runsOut, fallback }) {
  const then = fallback ? "generated puzzles fill in" : "the series stops";
  if (!waiting.length) return `Nothing is waiting, so ${then}.`;
  return `${counted(waiting.length, "puzzle")} waiting.${runsOut ? ` From ${inWords(runsOut)}, ${then}.` : ""}`;
}

/** @type {(desk: Desk) => Tab} */
export function inbox(desk) {
  const { work } = desk;
  /** @type {Queue[]} */
  let queues = [];
  let chosen = -1;
  /** @type {() => Record<string, any>[]} */
  const sections = () => work.get(["section"]) ?? [];
  const target = () =>
    sections()[chosen]
      ? chosen
      : Math.max(
          0,
          sections().findIndex((each) => each.from),
        );

  const take = async (/** @type {File[]} */ files) => {
    const answers = await Promise.all(files.map((file) => upload("upload", file)));
    desk.report("job", { mistakes: answers.flatMap(({ mistakes }) => mistakes), warnings: [] });
    const table = sections().length ? ["section", target()] : [];
    const before = [work.get([...table, "from"]) ?? work.get(["from"]) ?? []].flat();
    const paths = [...new Set([...before, ...answers.flatMap(({ path }) => path ?? [])])];
    const fallback = before.length ? [] : [{ at: [...table, "fallback"], value: true }];
    if (paths.length > before.length) work.change([{ at: [...table, "from"], value: paths }, ...fallback], "adding submissions");
  };
  /** @type {(key: string, isRejected: boolean) => void} */
  const reject = (key, isRejected) => {
    const others = listed(work.get(["rejected"])).filter((each) => each !== key);
    work.set(
      { rejected: isRejected ? [...others, key] : others.length ? others : null },
      isRejected ? "the rejection" : "the acceptance",
    );
  };
  const check = async (/** @type {Submission} */ { path }) => {
    const answer = await desk.run("series/check", { path });
    if (answer.ok) location.hash = addressOf(answer.name);
  };
  /** @type {(queue: Queue, from: number, to: number) => void} */
  const move = ({ waiting }, from, to) => {
    waiting.splice(to, 0, ...waiting.splice(from, 1));
    work.set({ queue: [...new Set(queues.flatMap((each) => each.waiting.map(({ key }) => key)))] }, "the new order");
  };

  /** @type {(sent: Submission, ...actions: import("./dom.js").Child[]) => HTMLElement} */
  const row = ({ name, file, author, grid, level, state, reason }, ...actions) =>
    el(
      "li",
      { class: state },
      el("span", { class: "thumb" }, grid && gridTable(grid)),
      el(
        "div",
        {},
        el("b", {}, capital(name), author && ` by ${author}`),
        el("p", { class: "verdict-line" }, state === "waiting" ? `Sound · ${level}` : reason || capital(state)),
        el("p", { class: "help" }, file),
      ),
      el("div", { class: "row" }, actions),
    );
  const queueOf = (/** @type {Queue} */ queue) => {
    /** @type {(text: string, label: string, sent: Submission, act: () => unknown, disabled?: boolean) => HTMLElement} */
    const action = (text, label, sent, act, disabled) =>
      button(text, act, { "aria-label": `${label}: ${sent.name}`, "data-focus": label + sent.key, disabled });
    const waiting = queue.waiting.map((sent, n) =>
      row(
        sent,
        action("↑", "Earlier", sent, () => move(queue, n, n - 1), n === 0),
        action("↓", "Later", sent, () => move(queue, n, n + 1), n === queue.waiting.length - 1),
        action("Reject", "Reject", sent, () => reject(sent.key, true)),
      ),
    );
    const place = sections().flatMap((each, n) => (each.from ? n : []))[queues.indexOf(queue)];
    const toSection = () => showField(desk.form, place === undefined ? ["size"] : ["section", place, "size"]);
    const passed = queue.passedOver.map((sent) =>
      row(
        sent,
        sent.state === "rejected" && action("Accept", "Accept", sent, () => reject(sent.key, false)),
        sent.state === "unsuited" && action("Show the section", "Show the section", sent, toSection),
        sent.state === "faulty" && action("Check the file", "Check the file", sent, () => check(sent)),
      ),
    );
    return section(
      queue.heading ?? "Accepted, in the order of printing",
      el("p", { class: "help" }, outlook(queue)),
      waiting.length > 0 && el("ol", { class: "submissions" }, waiting),
      passed.length > 0 && [el("h3", {}, "Passed over"), el("ul", { class: "submissions" }, passed)],
    );
  };
  const names = () =>
    sections().map((each, n) => [
      String(n),
      each.heading ?? `Section ${n + 1}: ${[each.size, each.level].flat().filter(Boolean).join(", ")}`,
    ]);
  const zone = el(
    "div",
    { class: "dropzone" },
    el("b", {}, "Drop authors’ files here"),
    el("p", { class: "help" }, "Sound puzzles join the queue, and are printed with their author’s name."),
    live(
      () => [names(), target()],
      () =>
        names().length > 1 &&
        labelled(
          "To print in",
          menu("To print in", names(), String(target()), (to) => (chosen = Number(to))),
        ),
    ),
    fileButton("Choose files…", take, { multiple: true }),
  );
  const element = sheet(
    "Inbox",
    zone,
    live(
      () => queues,
      () => queues.map(queueOf),
    ),
  );
  acceptDrops(element, take);
  return { parts: [element], draw: async (ask) => (queues = (await ask("series/status"))?.queues ?? queues) };
}

/** @type {(desk: Desk) => Tab} */
export function status(desk) {
  /** @type {Record<string, any> | null} */
  let now = null;
  /** @type {(term: string, lines: string[], none?: string) => HTMLElement[]} */
  const fact = (term, lines, none) =>
    lines.length || none
      ? [
          el("dt", {}, term),
          el(
            "dd",
            {},
            (lines.length ? lines : [none]).map((line) => el("p", {}, line)),
          ),
        ]
      : [];
  const issue = (/** @type {any} */ each) => (each ? [`Issue ${each.number}, ${inWords(each.first)}`] : []);
  const facts = () => {
    if (!now) return null;
    /** @type {Queue[]} */
    const queues = now.queues;
    const authors = [...new Set(queues.flatMap(({ waiting }) => waiting.flatMap(({ author }) => author ?? [])))];
    return el(
      "dl",
      {},
      fact("Last published", issue(now.last), "Nothing yet"),
      fact("Next due", issue(now.next), "None"),
      fact(
        "Missed",
        now.missed.map((/** @type {string} */ day) => inWords(day)),
      ),
      fact(
        "Holidays ahead",
        now.holidays.map((/** @type {string[]} */ days) => [...new Set(days)].map((day) => inWords(day)).join(" to ")),
        "None",
      ),
      fact(
        "Notes to print",
        now.notes.map(
          (/** @type {any} */ { day, text, prints }) => `${inWords(day)}: ${text}${prints ? "" : " (no issue on that day)"}`,
        ),
      ),
      fact(
        "Submissions",
        [...queues.map(outlook), ...(authors.length ? [`From ${authors.join(", ")}.`] : [])],
        "All puzzles are generated",
      ),
      fact(
        "Passed over",
        queues.flatMap(({ passedOver }) =>
          passedOver.map(({ name, file, reason, state }) => `${file}, ${name}: ${reason || state}`),
        ),
      ),
    );
  };
  const [since, until] = [0, 1].map(() => el("input", { type: "date", max: "9999-12-31" }));
  const download = () => desk.run("series/list", { since: since.value || null, until: until.value || null });
  const record = section(
    "The record to pay from",
    el("p", { class: "help" }, "Every puzzle that was published, with its date and author, for a spreadsheet."),
    el("div", { class: "row bottom" }, labelled("From", since), labelled("To", until), button("Download the list", download)),
  );
  return {
    parts: [
      sheet(
        "Status",
        section(
          "Where things stand",
          live(() => now, facts),
        ),
        record,
      ),
    ],
    draw: async (ask) => (now = (await ask("series/status")) ?? now),
  };
}

/** @type {(desk: Desk) => Tab} */
export function readers(desk) {
  const found = el("div", { class: "found", role: "status" });
  const input = el("input", { type: "number", min: 1, required: true });
  /** @type {(number: number, file: File, told: HTMLElement) => Promise<void>} */
  const answer = async (number, file, told) => {
    const kept = await upload("upload", file);
    const letter = kept.ok ? await desk.run("series/reply", { number, path: kept.path }) : kept;
    desk.report("job", letter.ok ? letter : null);
    fill(
      told,
      letter.ok
        ? note(`${letter.told} The letter is in your downloads.`, "good")
        : letter.mistakes.map(({ text }) => note(text, "fault")),
    );
  };
  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const number = Number(input.value);
    await desk.work.save();
    const puzzle = await desk.work.call("series/lookup", { number });
    if (!puzzle.ok)
      return fill(
        found,
        puzzle.mistakes.map(({ text }) => el("p", { class: "error" }, text)),
      );
    const { rows, signs, solution, level, issue, day, author } = puzzle;
    const [told, typed] = [el("div"), el("textarea", { rows: 5, spellcheck: "false", placeholder: "0110\n1001\n…" })];
    const fromText = () => answer(number, new File([typed.value], `reader-${number}.txt`), told);
    fill(
      found,
      el("p", {}, `Puzzle ${number}, ${level}${author ? `, by ${author}` : ""}, is in issue ${issue}, of ${inWords(day)}.`),
      el("div", { class: "row grids" }, gridTable({ rows, signs }), gridTable({ rows: solution, signs }, { givens: rows })),
      section(
        "Does a reader say that it is wrong?",
        el("p", { class: "help" }, "Give their grid, and get a courteous letter that shows where it parts from ours."),
        labelled("The reader’s grid", typed),
        el(
          "div",
          { class: "row" },
          button("Write the reply", fromText, { class: "primary" }),
          fileButton("Or choose their file or photo…", ([file]) => answer(number, file, told)),
        ),
        told,
      ),
    );
  };
  const form = el("form", { class: "row bottom", onsubmit }, labelled("Puzzle number", input), el("button", {}, "Look up"));
  return { parts: [sheet("Readers", section("Find a puzzle and its answer", form, found))], draw: (ask) => ask("series/status") };
}
