// A series' calendar: publishing, downloading and changing issues.

import { STATES, daysAround, entryOn, inWords, month, plus, spanOf, today } from "./calendar.js";
import { ask, askLine, button, counted, el, live, menu, switcher } from "./dom.js";
import { PageView } from "./pages.js";

/** @typedef {import("./calendar.js").Entry} Entry */

/** @type {Record<string, string>} */
const CHANGES = { replace: "the replacement", restyle: "the restyling", withdraw: "the withdrawal" };
const SHORT = /** @type {const} */ ({ day: "numeric", month: "short" });

/**
 * @param {import("./desk.js").Desk} desk
 * @param {() => Promise<void>} refresh
 * @returns {import("./series.js").Tab}
 */
export function issues(desk, refresh) {
  const { work } = desk;
  const pages = new PageView(desk, refresh);
  /** @type {{entries: Entry[], next: number | null, latest: number | null, clients: string[], skipped: string[][]}} */
  let known = { entries: [], next: null, latest: null, clients: [], skipped: [] };
  /** @type {string[]} */
  let views = [];
  let [start, day, span, client, view, isOutdated] = ["", "", "Issue", "", "", false];

  const look = (/** @type {() => unknown} */ change) => {
    change();
    desk.update();
    refresh();
  };
  const selected = () => {
    if (!day) return [];
    if (span === "Issue") return known.entries.filter((each) => each === entryOn(known.entries, day));
    const [first, last] = spanOf(span, day);
    return known.entries.filter((each) => first <= each.first && each.first <= last);
  };

  /** A refusal that only the user's word can overcome is put as a question. @type {(path: string, values: object) => Promise<import("./server.js").Answer>} */
  const insist = async (path, values) => {
    let answer = await desk.run(path, { ...values, force: false });
    const refusal = answer.mistakes.find(({ at }) => at[0] === "force");
    if (refusal) {
      desk.report("job", null);
      if (await ask("Are you sure?", [refusal.text], "Do it all the same"))
        answer = await desk.run(path, { ...values, force: true });
    }
    await refresh();
    return answer;
  };
  const publish = async (/** @type {Entry[]} */ entries) => {
    const [first, last] = [entries[0], entries[entries.length - 1]];
    const passed = first.state === "due" ? (first.number ?? 0) - (known.next ?? 0) : 0;
    const which =
      first === last ? `issue ${first.number}, of ${inWords(first.first)}` : `issues ${first.number} to ${last.number}`;
    const told = [
      "The puzzles and their numbers go into the ledger, and never come again.",
      passed > 0 && `${counted(passed, "earlier issue")} will be left unwritten.`,
    ];
    if (!(await ask(`Publish ${which}?`, told, "Publish"))) return;
    const answer = await insist("series/publish", { first: first.first, last: last.first });
    if (answer.ok) desk.tell(`Published ${which}.`);
  };
  /** @type {(how: string, entry: Entry, heading?: string, told?: string) => Promise<void>} */
  const change = async (how, { first }, heading, told) => {
    if (heading && !(await ask(heading, [told], heading.split(" ")[0]))) return;
    if ((await insist("series/change", { how, day: first, latest: known.latest })).ok)
      desk.tell("Done. If a client has the earlier files, send the new ones.");
  };
  const takeBack = async () => {
    const { ok } = await desk.run("series/take-back");
    await refresh();
    if (ok) desk.tell("The issues are as they were.");
  };
  const addNote = async (/** @type {Entry} */ { first }) => {
    const text = await askLine(
      `A note in the issue of ${inWords(first, SHORT)}`,
      "The line to print, such as a correction",
      "",
      "Add the note",
    );
    if (text) work.change([{ at: ["note", work.get(["note"])?.length ?? 0], value: { date: first, text } }], "adding a note");
  };
  /** @type {(ranges: string[][], label: string) => void} */
  const setSkipped = (ranges, label) => {
    const skip = ranges.sort().map(([first, last]) => (first === last ? first : `${first} to ${last}`));
    work.set({ skip: skip.length ? skip : null }, label);
  };

  const tools = () => {
    const entries = selected();
    const inState = (/** @type {string[]} */ ...states) => entries.filter(({ state }) => states.includes(state));
    const [open, out, due, skipped] = [
      inState("due", "fixed", "missed"),
      inState("published"),
      inState("due"),
      inState("skipped"),
    ];
    if (!entries.length)
      return [
        el("h3", {}, inWords(day)),
        el("p", { class: "help" }, `No issue begins in this ${span === "Issue" ? "day" : span.toLowerCase()}.`),
      ];
    const [one] = entries;
    const isOne = span === "Issue";
    const range = `${inWords(one.first, SHORT)} to ${inWords(entries[entries.length - 1].last, SHORT)}`;
    const puzzles = one.puzzles.length > 0 && `puzzle${one.puzzles.length > 1 ? "s" : ""} ${one.puzzles.join(" to ")}`;
    const facts = isOne
      ? [STATES[one.state], one.number && `issue ${one.number}`, puzzles]
      : [`${out.length} published`, `${open.length} to publish`];
    /** @type {(text: string, whose: string | null) => HTMLElement} */
    const download = (text, whose) =>
      button(text, () => desk.run("series/download", { first: out[0].first, last: out[out.length - 1].first, client: whose }), {
        class: !open.length && (whose === null || known.clients.length === 1) && "primary",
      });
    const withdrawn = `This issue${one.number === known.latest ? " leaves" : " and all later ones leave"} the ledger. You can take that back until you publish again.`;
    return [
      el("h3", {}, isOne ? inWords(one.first) : range),
      el("p", { class: "help" }, facts.filter(Boolean).join(" · ")),
      open.length > 0 &&
        button(isOne ? "Publish…" : `Publish ${counted(open.length, "issue")}…`, () => publish(open), {
          class: "primary",
          "data-focus": "act",
        }),
      out.length > 0 && [
        ...known.clients.map((each) => download(`Download for ${each}`, each)),
        known.clients.length !== 1 && download(known.clients.length ? "Download for all" : "Download the files", null),
      ],
      isOne &&
        isOutdated &&
        out.length > 0 &&
        el("p", { class: "caution" }, "This issue keeps the look that it was published with. “Restyle” gives it today’s."),
      el(
        "div",
        { class: "row wrap" },
        isOne && one.number !== null && button("Add a note…", () => addNote(one), { class: "link" }),
        due.length > 0 &&
          button("Skip", () => setSkipped([...known.skipped, [due[0].first, due[due.length - 1].last]], "skipping"), {
            class: "link",
            "data-focus": "skip",
          }),
        skipped.length > 0 &&
          button("Do not skip", () => setSkipped(skipped.reduce(without, known.skipped), "no longer skipping"), {
            class: "link",
            "data-focus": "skip",
          }),
        isOne &&
          ["published", "fixed"].includes(one.state) && [
            isOutdated && button("Restyle", () => change("restyle", one), { class: "link" }),
            button(
              "Replace…",
              () =>
                change(
                  "replace",
                  one,
                  `Replace the puzzles of issue ${one.number}?`,
                  "It gets new puzzles, by the choices as they are now.",
                ),
              { class: "link" },
            ),
            button("Withdraw…", () => change("withdraw", one, `Withdraw issue ${one.number}?`, withdrawn), { class: "link" }),
          ],
      ),
    ];
  };

  const lastChange = () => CHANGES[work.made.change?.label ?? ""];
  const side = el(
    "section",
    { class: "side calendar", "aria-label": "Calendar" },
    live(
      () => [day, span, known.entries],
      () => day && month(day, known.entries, selected(), (to) => look(() => (day = to))),
    ),
    live(
      () => span,
      () => switcher("How much at once", ["Issue", "Week", "Month"], span, (to) => look(() => (span = to))),
    ),
    live(
      () => [day, span, known, isOutdated],
      () => day && el("div", { class: "issue" }, ...tools()),
    ),
    live(lastChange, () => lastChange() && button(`Take back ${lastChange()}`, takeBack)),
  );
  const bar = () => [
    known.clients.length > 1 &&
      menu(
        "Client",
        known.clients.map((each) => [each]),
        client,
        (to) => look(() => (client = to)),
      ),
    views.length > 1
      ? menu(
          "File",
          views.map((each) => [each]),
          view,
          (to) => look(() => (view = to)),
        )
      : el("span", {}, views[0]),
  ];

  return {
    parts: [side, pages.element],
    bar: live(() => [known.clients, client, views, view], bar),
    draw: async (ask) => {
      const calendar = () =>
        ask("series/calendar", { first: daysAround(day || today())[0], last: daysAround(day || today()).at(-1) });
      let answer = await calendar();
      // It opens on the next issue that is due, and goes there again when the series' start is moved.
      if (answer && start !== work.get(["start"])) {
        [start, day] = [work.get(["start"]), answer.opens];
        answer = await calendar();
      }
      if (!answer) return;
      const { entries, next, latest, clients, skipped, settled } = answer;
      known = { entries, next, latest, clients, skipped };
      desk.report("fields", { mistakes: [], warnings: Object.entries(settled).map(([key, text]) => ({ at: [key], text })) });
      const entry = entryOn(entries, day);
      const shown = entry?.number ? await ask("series/preview", { day: entry.first, client, view }) : null;
      [views, view, isOutdated] = [shown?.views ?? [], shown?.view ?? view, Boolean(shown?.outdated)];
      desk.update();
      if (shown || !entry?.number) await pages.show(shown?.shown ?? null, "single");
    },
  };
}

/** @type {(ranges: string[][], entry: Entry) => string[][]} */
const without = (ranges, { first, last }) =>
  ranges
    .flatMap(([from, to]) => [
      [from, to < first ? to : plus(first, -1)],
      [from > last ? from : plus(last, 1), to],
    ])
    .filter(([from, to]) => from <= to);
