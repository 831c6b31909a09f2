// A month of a series.

import { button, el } from "./dom.js";

/** @typedef {{first: string, last: string, state: string, number: number | null, puzzles: number[]}} Entry */

/** @type {Record<string, string>} */
export const STATES = { published: "Published", fixed: "Fixed, not written", missed: "Missed", due: "Due", skipped: "Skipped" };

/** Days are written 2027-01-04, and counted in UTC so that no change of clocks can shift one. */
/** @type {(day: string, days: number) => string} */
export const plus = (day, days) => new Date(Date.parse(day) + days * 864e5).toISOString().slice(0, 10);

/** @type {(day: string, format?: Intl.DateTimeFormatOptions) => string} */
export const inWords = (day, format = { weekday: "long", day: "numeric", month: "long", year: "numeric" }) =>
  new Date(day).toLocaleDateString("en-GB", { timeZone: "UTC", ...format });

export const today = () => new Date(Date.now() - new Date().getTimezoneOffset() * 6e4).toISOString().slice(0, 10);

/** @type {(day: string) => string} */
const mondayOf = (day) => plus(day, -((new Date(day).getUTCDay() + 6) % 7));

/** The first and last day of the week or the month that a day is in. @type {(span: string, day: string) => string[]} */
export function spanOf(span, day) {
  if (span === "Week") return [mondayOf(day), plus(mondayOf(day), 6)];
  const first = `${day.slice(0, 8)}01`;
  return [first, plus(`${plus(first, 31).slice(0, 8)}01`, -1)];
}

/** Whole weeks from Monday, which cover the month of `day`. @param {string} day */
export function daysAround(day) {
  const monday = mondayOf(`${day.slice(0, 8)}01`);
  const days = Array.from({ length: 42 }, (_, index) => plus(monday, index));
  return days.filter((_, index) => days[index - (index % 7)].slice(0, 7) <= day.slice(0, 7));
}

/** @type {(entries: Entry[], day: string) => Entry | undefined} */
export const entryOn = (entries, day) => entries.find(({ first, last }) => first <= day && day <= last);

/**
 * @param {string} chosen
 * @param {Entry[]} entries
 * @param {Entry[]} selected
 * @param {(day: string) => void} choose
 */
export function month(chosen, entries, selected, choose) {
  const days = daysAround(chosen);
  const first = `${chosen.slice(0, 8)}01`;
  const cell = (/** @type {string} */ day) => {
    const entry = entryOn(entries, day);
    const state = entry ? STATES[entry.state] + (entry.number ? `, issue ${entry.number}` : "") : "No issue";
    const classes = [entry?.state, day.slice(0, 7) !== chosen.slice(0, 7) && "other", day === today() && "today"];
    const isChosen = entry ? selected.includes(entry) : day === chosen;
    return el(
      "button",
      {
        type: "button",
        class: classes.filter(Boolean).join(" "),
        "aria-label": `${inWords(day)}: ${state}`,
        "aria-pressed": String(isChosen),
        "data-focus": day,
        onclick: () => choose(day),
      },
      String(Number(day.slice(8))),
      entry?.first === day &&
        el(
          "small",
          {},
          entry.state === "published"
            ? `✓ ${entry.number}`
            : entry.state === "missed"
              ? "missed"
              : entry.number
                ? `no. ${entry.number}`
                : "skip",
        ),
    );
  };
  return [
    el(
      "div",
      { class: "row month" },
      button("‹", () => choose(`${plus(first, -1).slice(0, 8)}01`), {
        "aria-label": "The month before",
        class: "quiet",
        repeats: true,
      }),
      el("h2", {}, inWords(chosen, { month: "long", year: "numeric" })),
      button("›", () => choose(`${plus(first, 31).slice(0, 8)}01`), {
        "aria-label": "The month after",
        class: "quiet",
        repeats: true,
      }),
    ),
    el(
      "div",
      { class: "days" },
      days.slice(0, 7).map((day) => el("span", { "aria-hidden": "true" }, inWords(day, { weekday: "short" }))),
      days.map(cell),
    ),
    el(
      "p",
      { class: "key" },
      ["published", "due", "missed", "skipped"].map((state) => el("span", { class: state }, STATES[state])),
    ),
  ];
}
