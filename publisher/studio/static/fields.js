// One control for each kind of setting. Each shows the value that applies, set here or not.

import { capital, el, fileButton, newId } from "./dom.js";
import { upload } from "./server.js";

/**
 * @typedef {object} Setting
 * @property {import("./work.js").Field} field
 * @property {import("./server.js").KeyPath} at
 * @property {any} value its own, if it has one
 * @property {any} inherited what applies otherwise, unless that is the default
 * @property {(value: any, isTyping?: boolean) => void} set
 */
/** @typedef {Setting & {marks: Record<string, string>, fail: (text: string) => void}} Bound */

/** @type {Record<string, string>} */
const NAMES = {
  ...{ en: "English", nl: "Dutch", fr: "French", de: "German", es: "Spanish" },
  ...{ kdp: "Amazon KDP", ingram: "IngramSpark", home: "A desktop printer", screen: "None: for a tablet" },
  ...{ digits: "0 and 1", xo: "O and X", "sun-moon": "Sun and moon", pictures: "Pictures" },
  ...{ svg: "SVG", png: "PNG", pdf: "PDF", rule3: "No line twice", search: "Trial and error" },
  ...{ true: "Yes", false: "No" },
};

const OTHER_WEIGHT = /bold|italic|oblique/i;

/** @type {(choice: string) => string} */
export const nameOf = (choice) => NAMES[choice] ?? capital(choice.replaceAll("-", " "));

/** A recipe may hold a list as one text. @type {(value: any) => string[]} */
export const listed = (value) =>
  (Array.isArray(value) ? value.map(asText) : asText(value).split(",")).map((item) => item.trim()).filter(Boolean);

/** @type {(value: any) => boolean} */
export const isOn = (value) => value !== undefined && !/^(false|no|off|0|f|n|)$/i.test(String(value));

/** A recipe may hold days as a pair, and margins as a table. @type {(value: any) => string} */
function asText(value) {
  if (Array.isArray(value) || value?.from) return Object.values(value).join(" to ");
  if (value instanceof Object)
    return Object.entries(value)
      .map((pair) => pair.join("="))
      .join(", ");
  return String(value ?? "");
}

/** A field with its label, its description and a place for its error. @param {Setting} setting */
export function fieldFor(setting) {
  const [id, { field, at }] = [newId(), setting];
  const failed = el("p", { class: "error-here", role: "alert" });
  const marks = { id, "data-focus": at.join("."), "aria-describedby": `${id}-error ${id}-help` };
  const isGroup = field.many && field.control === "choice";
  const isBox = field.control === "switch" && !field.automatic;
  const label = el(isGroup ? "legend" : "label", { for: !isGroup && id }, field.label);
  const control = controlFor({ ...setting, marks, fail: (text) => (failed.textContent = text) });
  return el(
    isGroup ? "fieldset" : "div",
    { class: `field ${isBox ? "switch" : ""}`, "data-at": at.join(".") },
    isBox ? [control, label] : [label, control],
    el("p", { class: "error", id: `${id}-error`, role: "alert" }),
    field.control === "file" && failed,
    el("p", { class: "caution" }),
    el("p", { class: "help", id: `${id}-help` }, field.description),
  );
}

/** @param {Bound} bound */
function controlFor(bound) {
  const { control, many, choices, open, automatic } = bound.field;
  if (control === "switch") return automatic ? yesOrNo(bound) : checkbox(bound);
  if (control === "choice" && many) return ticks(bound);
  if (choices.length && !open && !many) return menu(bound, choices, bound.set);
  if (control === "file") return file(bound);
  if (control === "colour") return colour(bound);
  const input = text(bound);
  if (!choices.length) return input;
  input.setAttribute("list", `${bound.marks.id}-list`);
  return el(
    "div",
    {},
    input,
    el(
      "datalist",
      { id: `${bound.marks.id}-list` },
      choices.map((value) => el("option", { value })),
    ),
  );
}

/** @type {(value: any) => string} */
const inField = (value) => (Array.isArray(value) ? value.map(asText).join(", ") : asText(value));

/** @param {Bound} bound */
function text({ field, marks, value, inherited, set }) {
  const isDate = field.control === "date" && !field.many;
  const inputmode = field.control === "number" && !field.many && "numeric";
  const shared = { ...marks, placeholder: inField(inherited ?? field.usual) || null, autocomplete: "off" };
  const isLong = field.control === "lines" && field.key !== "heading";
  const input = isLong
    ? el("textarea", { ...shared, rows: 4 })
    : el("input", { ...shared, inputmode, type: isDate ? "date" : "text", max: isDate && "9999-12-31" });
  input.value = inField(isDate ? (value ?? inherited) : value);
  input.addEventListener("input", () =>
    set(field.many && listed(input.value).length ? listed(input.value) : input.value.trim() && input.value, true),
  );
  return input;
}

/** @param {Bound} bound */
function checkbox({ field, marks, value, inherited, set }) {
  const input = el("input", { ...marks, type: "checkbox", onchange: () => set(input.checked) });
  input.checked = isOn(value ?? inherited ?? field.usual === "on");
  return input;
}

/** For a switch whose default depends on other choices. @param {Bound} bound */
function yesOrNo(bound) {
  const [value, inherited] = [bound.value, bound.inherited].map((each) => (each === undefined ? each : String(isOn(each))));
  return menu({ ...bound, value, inherited }, ["true", "false"], (choice) => bound.set(choice && choice === "true"));
}

/** @param {Bound} bound */
function ticks({ field, marks, value, inherited, set }) {
  const fallback = listed(inherited ?? field.usual).map((item) => item.toLowerCase());
  const chosen = value === undefined ? fallback : listed(value).map((item) => item.toLowerCase());
  const offered = field.choices.filter((choice) => choice !== "search" || chosen.includes(choice));
  const boxes = offered.map((choice) =>
    el("input", {
      type: "checkbox",
      value: choice,
      checked: chosen.includes(choice),
      "data-focus": marks["data-focus"] + choice,
    }),
  );
  const onchange = () => {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    // With nothing ticked, the list is saved empty. Otherwise the default would apply unseen.
    set(ticked.length || fallback.some((each) => offered.includes(each)) ? ticked : null);
  };
  return el(
    "div",
    { class: "ticks", onchange },
    boxes.map((box) => el("label", {}, box, nameOf(box.value))),
  );
}

/**
 * @param {Bound} bound
 * @param {string[]} choices
 * @param {(choice: string) => void} set
 */
function menu({ field, marks, value, inherited }, choices, set) {
  const current = String(value ?? "").toLowerCase();
  const isPlain = inherited === undefined && choices.includes(field.usual);
  const usual =
    inherited === undefined
      ? capital(field.usual || (field.required ? "choose…" : "none"))
      : `${nameOf(String(inherited))}, as for the whole`;
  const select = el(
    "select",
    { ...marks, onchange: () => set(select.value) },
    !isPlain && el("option", { value: "" }, usual),
    [...new Set([...choices, current])].filter(Boolean).map((choice) => el("option", { value: choice }, nameOf(choice))),
  );
  select.value = current || (isPlain ? field.usual : "");
  return select;
}

/** @param {Bound} bound */
function file(bound) {
  const { field, set, fail } = bound;
  const input = text(bound);
  const take = async (/** @type {File[]} */ files) => {
    fail("");
    // Of a font's files, the setting names the regular one, so that one goes last.
    for (const each of files.sort((a, b) => Number(!OTHER_WEIGHT.test(a.name)) - Number(!OTHER_WEIGHT.test(b.name)))) {
      const answer = await upload("upload", each);
      if (!answer.ok) return fail(answer.mistakes[0].text);
      const paths = [...new Set([...(field.many ? listed(input.value) : []), answer.path])];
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
  const picker = el("input", {
    type: "color",
    value: bound.value ?? bound.inherited ?? "#2350b9",
    "aria-label": `Pick: ${bound.field.label}`,
  });
  picker.addEventListener("input", () => bound.set((input.value = picker.value), true));
  return el("div", { class: "row" }, input, picker);
}
