// A class list: dropped or pasted, asked about where it is not plain, and then corrected by hand.

import { acceptDrops, button, counted, el, fileButton, fill, newId } from "./dom.js";
import { nameOf } from "./fields.js";
import { call, latest, upload } from "./server.js";

/** @typedef {{name: string, level?: string | null, class_name?: string, asRead?: {name: string, level?: string | null}}} Pupil */
/** @typedef {{letter: string, heading: string, examples: string[]}} Column */
/**
 * @typedef {object} ListState
 * @property {string} pasted
 * @property {string} file the name of the dropped file, if the list came from one
 * @property {Record<string, any>} answers to the reader's questions
 * @property {Pupil[]} pupils
 * @property {import("./server.js").Answer | null} read
 */

const LEVELS = ["easy", "medium", "hard", "expert"];
// The browser must neither remember names nor send them to a spelling service.
const PRIVATE = { autocomplete: "off", spellcheck: "false" };

/** @type {() => ListState} */
export const emptyList = () => ({ pasted: "", file: "", answers: {}, pupils: [], read: null });

/**
 * @param {ListState} state changed in place
 * @param {() => void} changed
 */
export function classList(state, changed) {
  const [told, table] = [el("div", { role: "status" }), el("div")];
  const id = newId();
  const box = el("textarea", { id, rows: 3, placeholder: "Paste the names here, or drop a file", ...PRIVATE });
  box.value = state.pasted;

  const read = latest(async (isStale) => {
    const isEmpty = !state.file && !state.pasted.trim();
    const answer = isEmpty ? null : await call("worksheet/read", { pasted: state.file ? null : state.pasted, answers: state.answers });
    if (isStale()) return;
    Object.assign(state, { read: answer, pupils: withCorrections(answer?.pupils ?? [], state.pupils) });
    draw();
    changed();
  });
  const take = async (/** @type {File[]} */ [file]) => {
    const answer = await upload("worksheet/list", file);
    if (answer.mistakes.length) return fill(told, el("p", { class: "error" }, answer.mistakes[0].text));
    Object.assign(state, { file: file.name, pasted: (box.value = ""), answers: {}, pupils: [] });
    read();
  };
  box.addEventListener("input", () => {
    Object.assign(state, { file: "", pasted: box.value, answers: {} });
    read();
  });
  /** @type {(key: string, value: any) => void} */
  const answer = (key, value) => {
    state.answers[key] = value;
    read();
  };
  const draw = () => {
    fill(told, state.read && aboutReading(state, state.read, answer));
    fill(table, state.pupils.length > 0 && pupilTable(state.pupils, changed));
  };
  draw();
  const whole = el(
    "div",
    { class: "field drop" },
    el("div", { class: "row spread" }, el("label", { for: id }, "Your class"), fileButton("Choose a file…", take)),
    box,
    el("p", { class: "help" }, "Names go into the PDF and no other file. With no list, you get one sheet to photocopy."),
    told,
    table,
  );
  acceptDrops(whole, take);
  return { element: whole, settled: () => read.idle() };
}

/**
 * When the list is read again, as after one more pasted line, the teacher's own changes stay.
 * @param {Pupil[]} read
 * @param {Pupil[]} before
 */
function withCorrections(read, before) {
  const left = [...before];
  const again = read.map((pupil) => {
    const index = left.findIndex(({ asRead }) => asRead?.name === pupil.name);
    const old = index < 0 ? undefined : left.splice(index, 1)[0];
    const level = old && old.level !== old.asRead?.level ? old.level : pupil.level;
    return { ...pupil, name: old?.name ?? pupil.name, level, asRead: { name: pupil.name, level: pupil.level } };
  });
  return read.length ? [...again, ...left.filter(({ asRead }) => !asRead)] : [];
}

/**
 * @param {ListState} state
 * @param {import("./server.js").Answer} read
 * @param {(key: string, value: any) => void} answer
 */
function aboutReading({ file, answers }, { mistakes, warnings, question, columns = [], used, pupils, skipped, hidden }, answer) {
  const notes = [...mistakes.map(({ text }) => el("p", { class: "error" }, text)), ...warnings.map((text) => el("p", { class: "note" }, text))];
  /** @type {(key: string, label: string, choices: string[]) => HTMLElement} */
  const menu = (key, label, choices) => {
    const select = el("select", { "data-focus": key, onchange: () => answer(key, select.value || null) }, el("option"), choices.map((each) => el("option", {}, each)));
    select.value = answers[key] ?? "";
    return el("label", { class: "asked" }, label, select);
  };
  /** @type {(key: string, label: string) => HTMLElement} */
  const typed = (key, label) => {
    const input = el("input", { type: "text", value: answers[key], "data-focus": key, onchange: () => answer(key, input.value || null) });
    return el("label", { class: "asked" }, label, input);
  };
  const pick = (/** @type {string} */ key) => columnPicker(columns, key, answers[key]?.split(",") ?? (key === "names" ? used : null) ?? [], answer);
  if (question) {
    const { key, choices } = question;
    const control = key === "levels" ? levelWords(choices, answers.levels, answer) : choices.length ? menu(key, `Which ${key}?`, choices) : pick(key);
    return [...notes, el("div", { class: "note question" }, el("p", {}, question.text), control)];
  }
  const left = [hidden && counted(hidden, "hidden row"), ...(skipped ?? []).slice(0, 5).map((/** @type {string} */ text) => `“${text}”`)].filter(Boolean);
  const again = [columns.length > 1 && [pick("names"), pick("level_column")], typed("class", "Only the class"), file && [typed("tab", "The tab"), typed("encoding", "Encoding")]];
  return [
    ...notes,
    pupils && el("p", {}, el("b", {}, counted(pupils.length, "pupil")), file && ` from ${file}`, left.length > 0 && `. Left out: ${left.join(", ")}.`),
    el("details", { open: Object.keys(answers).length > 0 }, el("summary", {}, "Read the list differently"), again.flat()),
  ];
}

/**
 * @param {Column[]} columns
 * @param {string} key
 * @param {string[]} chosen their letters, in the order in which they were ticked
 * @param {(key: string, value: any) => void} answer
 */
function columnPicker(columns, key, chosen, answer) {
  const isNames = key === "names";
  const boxes = columns.map(({ letter, heading, examples }) => {
    const others = isNames ? chosen.filter((each) => each !== letter) : [];
    const onchange = () => answer(key, (box.checked ? [...others, letter].slice(-2) : others).join(",") || null);
    const box = el("input", { type: "checkbox", checked: chosen.includes(letter), "data-focus": `${key}-${letter}`, onchange });
    return el("label", { class: "column" }, box, el("b", {}, heading || `Column ${letter}`), el("span", {}, examples.join(", ")));
  });
  return el("fieldset", {}, el("legend", {}, isNames ? "The names are in (tick the first name first)" : "The levels are in"), boxes);
}

/**
 * @param {string[]} words
 * @param {Record<string, string> | undefined} known
 * @param {(key: string, value: any) => void} answer
 */
function levelWords(words, known, answer) {
  const menus = words.map((word) => levelMenu(`Level for “${word}”`, "Choose…", "", () => {
    if (menus.every(({ value }) => value)) answer("levels", { ...known, ...Object.fromEntries(words.map((each, n) => [each, menus[n].value])) });
  }));
  return el("div", {}, menus.map((menu, n) => el("label", { class: "asked" }, words[n], menu)));
}

/** @type {(label: string, none: string, value: string, set: (level: string) => void) => HTMLSelectElement} */
function levelMenu(label, none, value, set) {
  const options = LEVELS.map((level) => el("option", { value: level, selected: level === value }, nameOf(level)));
  const select = el("select", { "aria-label": label, onchange: () => set(select.value) }, el("option", { value: "" }, none), options);
  return select;
}

/**
 * The names as they will print, each with its level.
 * @param {Pupil[]} pupils changed in place
 * @param {() => void} changed
 */
export function pupilTable(pupils, changed) {
  const table = el("div", { class: "pupils" });
  /** @type {(work: () => unknown, focus?: number) => void} */
  const edit = (work, focus) => {
    work();
    changed();
    if (focus === undefined) return;
    draw();
    (table.querySelectorAll("input")[Math.min(focus, pupils.length - 1)] ?? table.querySelector("button")).focus();
  };
  /** @type {(pupil: Pupil, index: number) => HTMLElement} */
  const row = (pupil, index) => {
    const oninput = () => edit(() => (pupil.name = name.value));
    const name = el("input", { type: "text", value: pupil.name, dir: "auto", "aria-label": `Pupil ${index + 1}`, oninput, ...PRIVATE });
    const level = levelMenu(`Level of pupil ${index + 1}`, "As the class", pupil.level ?? "", (to) => edit(() => (pupil.level = to)));
    const remove = button("×", () => edit(() => pupils.splice(index, 1), index), { "aria-label": `Remove pupil ${index + 1}` });
    return el("div", { class: "row" }, name, level, remove);
  };
  const add = () => edit(() => pupils.push({ name: "", class_name: pupils.at(-1)?.class_name }), pupils.length);
  const draw = () => fill(table, el("div", { class: "names" }, pupils.map(row)), button("Add a pupil", add, { class: "link" }));
  draw();
  return table;
}
