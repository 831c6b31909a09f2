// One control for each kind of setting.

import { capital, el, fileButton, newId } from "./dom.js";
import { upload } from "./server.js";

/** @typedef {import("./recipe.js").Field} Field */
/** @typedef {{field: Field, id: string, value: any, set: (value: any) => void, fail: (text: string) => void}} Bound */

/** @type {Record<string, string>} */
const NAMES = {
  ...{ en: "English", nl: "Dutch", fr: "French", de: "German", es: "Spanish" },
  ...{ kdp: "Amazon KDP", ingram: "IngramSpark", home: "A desktop printer", screen: "None: for a tablet" },
  ...{ digits: "0 and 1", xo: "O and X", "sun-moon": "Sun and moon", pictures: "Pictures" },
  ...{ svg: "SVG", png: "PNG", pdf: "PDF", rule3: "No line twice", search: "Trial and error" },
};

const OTHER_WEIGHT = /bold|italic|oblique/i;

/** @type {(choice: string) => string} */
export const nameOf = (choice) => NAMES[choice] ?? capital(choice.replaceAll("-", " "));

/** A recipe may hold a list as one text. @type {(value: any) => string[]} */
export const listed = (value) =>
  (Array.isArray(value) ? value.map(String) : String(value ?? "").split(",")).map((item) => item.trim()).filter(Boolean);

/**
 * A field with its label, its description and a place for its error.
 * @param {Field} field
 * @param {import("./server.js").KeyPath} at
 * @param {any} value
 * @param {(value: any) => void} set
 */
export function fieldFor(field, at, value, set) {
  const id = newId();
  const error = el("p", { class: "error", id: `${id}-error`, role: "alert" });
  const bound = { field, id, value, set, fail: (/** @type {string} */ text) => (error.textContent = text) };
  const isGroup = field.many && field.control === "choice";
  const label = el(isGroup ? "legend" : "label", { for: !isGroup && id }, field.label);
  const control = controlFor(bound);
  const help = el("p", { class: "help", id: `${id}-help` }, field.description);
  const parts = field.control === "switch" ? [control, label] : [label, control];
  const attributes = { class: `field ${field.control}`, "data-at": at.join(".") };
  const whole = el(isGroup ? "fieldset" : "div", attributes, parts, error, help);
  whole.querySelector(`#${id}`)?.setAttribute("aria-describedby", `${id}-error ${id}-help`);
  return whole;
}

/** @param {Bound} bound */
function controlFor(bound) {
  const { control, many, choices, open } = bound.field;
  if (control === "switch") return checkbox(bound);
  if (control === "choice" && many) return ticks(bound);
  if (choices.length && !open && !many) return menu(bound);
  if (control === "file") return file(bound);
  if (control === "colour") return colour(bound);
  const input = text(bound);
  if (!choices.length) return input;
  input.setAttribute("list", `${bound.id}-list`);
  return el("div", {}, input, el("datalist", { id: `${bound.id}-list` }, choices.map((value) => el("option", { value }))));
}

/** @param {Bound} bound */
function text({ field, id, value, set }) {
  const type = field.control === "date" && !field.many ? "date" : "text";
  const inputmode = field.control === "number" && !field.many && "numeric";
  const shared = { id, placeholder: field.usual || null, autocomplete: "off" };
  const isLong = field.control === "lines" && field.key !== "heading";
  const input = isLong ? el("textarea", { ...shared, rows: 4 }) : el("input", { ...shared, type, inputmode });
  input.value = Array.isArray(value) ? value.join(", ") : (value ?? "");
  input.addEventListener("input", () => set(field.many ? listed(input.value) : input.value));
  return input;
}

/** @param {Bound} bound */
function checkbox({ field, id, value, set }) {
  const input = el("input", { id, type: "checkbox", onchange: () => set(input.checked) });
  input.checked = value === undefined ? field.usual === "on" : !/^(false|no|off|0)$/i.test(String(value));
  return input;
}

/** @param {Bound} bound */
function ticks({ field, value, set }) {
  const chosen = listed(value ?? field.usual).map((item) => item.toLowerCase());
  const offered = field.choices.filter((choice) => choice !== "search" || chosen.includes(choice));
  const boxes = offered.map((choice) => el("input", { type: "checkbox", value: choice, checked: chosen.includes(choice) }));
  const onchange = () => set(boxes.filter((box) => box.checked).map((box) => box.value));
  return el("div", { class: "ticks", onchange }, boxes.map((box) => el("label", {}, box, nameOf(box.value))));
}

/** @param {Bound} bound */
function menu({ field, id, value, set }) {
  const current = String(value ?? "").toLowerCase();
  const isChoice = field.choices.includes(field.usual);
  const choices = [...new Set([...field.choices, current])].filter(Boolean);
  const select = el(
    "select",
    { id, onchange: () => set(select.value) },
    !isChoice && el("option", { value: "" }, capital(field.usual || (field.required ? "choose…" : "none"))),
    choices.map((choice) => el("option", { value: choice }, nameOf(choice))),
  );
  select.value = current || (isChoice ? field.usual : "");
  return select;
}

/** @param {Bound} bound */
function file(bound) {
  const { field, set, fail } = bound;
  const input = text(bound);
  const take = async (/** @type {File[]} */ files) => {
    // Of a font's files, the setting names the regular one, so that one goes last.
    for (const each of files.sort((a, b) => Number(!OTHER_WEIGHT.test(a.name)) - Number(!OTHER_WEIGHT.test(b.name)))) {
      const answer = await upload("upload", each);
      if (answer.mistakes.length) return fail(answer.mistakes[0].text);
      const paths = [...(field.many ? listed(input.value) : []), answer.path];
      input.value = paths.join(", ");
      set(field.many ? paths : answer.path);
    }
  };
  const options = { multiple: field.many || field.key.endsWith("font"), label: `Choose a file: ${field.label}` };
  return el("div", { class: "row" }, input, field.key !== "layout" && fileButton("Choose…", take, options));
}

/** @param {Bound} bound */
function colour(bound) {
  const input = text(bound);
  const picker = el("input", { type: "color", value: bound.value ?? "#2350b9", "aria-label": `Pick: ${bound.field.label}` });
  picker.addEventListener("input", () => bound.set((input.value = picker.value)));
  return el("div", { class: "row" }, input, picker);
}
