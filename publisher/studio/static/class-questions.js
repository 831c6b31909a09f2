// What the studio asks about a class list that can be read in several ways.

import { button, el, labelled, menu } from "./dom.js";
import { nameOf } from "./fields.js";

/** @typedef {import("./server.js").Answer} Answer */
/** @typedef {{letter: string, heading: string, examples: string[]}} Column */
/** @typedef {(key: string, value: any) => void} Reply */

const LEVELS = ["easy", "medium", "hard", "expert"];

/** @type {(label: string, none: string, value: string, set?: (level: string) => void) => HTMLSelectElement} */
export const levelMenu = (label, none, value, set) =>
  menu(label, [["", none], ...LEVELS.map((level) => [level, nameOf(level)])], value, set);

/**
 * @param {Answer} answer
 * @param {Record<string, any>} given the replies so far
 * @param {Reply} reply
 */
export function questionAbout({ question, columns = [] }, given, reply) {
  const { key, text, choices, readings } = question;
  /** @type {(pairs: [string, string][]) => HTMLElement[]} */
  const buttons = (pairs) => pairs.map(([value, name]) => button(name, () => reply(key, value)));
  let control;
  if (readings) control = buttons(Object.entries(readings).map(([encoding, words]) => [encoding, words.join(", ")]));
  else if (key === "levels") control = levelWords(choices, given.levels, reply);
  else if (choices.length) control = buttons(choices.map((/** @type {string} */ each) => [each, each]));
  else control = columnPicker(columns, key, given[key]?.split(",") ?? [], reply);
  return el("div", { class: "question" }, el("p", {}, text), control);
}

/**
 * For a list that was read without a question, but not as the teacher meant.
 * @param {Answer} answer
 * @param {Record<string, any>} given
 * @param {Reply} reply
 */
export function readDifferently({ columns = [], used = [] }, given, reply) {
  /** @type {(key: string, label: string) => HTMLElement} */
  const typed = (key, label) => {
    const input = el("input", {
      type: "text",
      value: given[key],
      "data-focus": `read-${key}`,
      onchange: () => reply(key, input.value || null),
    });
    return labelled(label, input);
  };
  const pickers = columns.length > 1 && [
    columnPicker(columns, "names", given.names?.split(",") ?? used, reply),
    columnPicker(columns, "level_column", given.level_column?.split(",") ?? [], reply),
  ];
  const spelling = given.encoding && button("Choose another spelling", () => reply("encoding", null), { class: "link" });
  const isOpen = ["names", "level_column", "tab"].some((key) => given[key]);
  return el(
    "details",
    { open: isOpen },
    el("summary", {}, "Read the list differently"),
    pickers,
    el("div", { class: "pair" }, typed("class", "Only the class"), typed("tab", "The tab")),
    spelling,
  );
}

/**
 * @param {Column[]} columns
 * @param {string} key
 * @param {string[]} chosen their letters, in the order in which they were ticked
 * @param {Reply} reply
 */
function columnPicker(columns, key, chosen, reply) {
  const isNames = key === "names";
  const boxes = columns.map(({ letter, heading, examples }) => {
    const others = isNames ? chosen.filter((each) => each !== letter) : [];
    const onchange = () => reply(key, (box.checked ? [...others, letter].slice(-2) : others).join(",") || null);
    const box = el("input", { type: "checkbox", checked: chosen.includes(letter), "data-focus": `${key}-${letter}`, onchange });
    return el("label", { class: "column" }, box, el("b", {}, heading || `Column ${letter}`), el("span", {}, examples.join(", ")));
  });
  return el(
    "fieldset",
    {},
    el("legend", {}, isNames ? "The names are in (tick the first name first)" : "The levels are in"),
    boxes,
  );
}

/**
 * @param {string[]} words
 * @param {Record<string, string> | undefined} known
 * @param {Reply} reply
 */
function levelWords(words, known, reply) {
  const chosen = () =>
    menus.every(({ value }) => value) &&
    reply("levels", { ...known, ...Object.fromEntries(words.map((word, n) => [word, menus[n].value])) });
  const menus = words.map((word) => levelMenu(`Level for “${word}”`, "Choose…", "", chosen));
  return el(
    "div",
    { class: "pair" },
    menus.map((each, n) => labelled(words[n], each)),
  );
}
