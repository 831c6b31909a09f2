// Building elements. Text is only ever added as text, so a user's words cannot become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes] those that start with "on" are listeners
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces the children. The keyboard's focus goes back to the element with the same `data-focus`.
 * @param {Element} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const active = document.activeElement;
  const name = parent.contains(active) && active?.getAttribute("data-focus");
  parent.replaceChildren(...children.flat().flatMap((child) => (child ? [child] : [])));
  const again = name && parent.querySelector(`[data-focus="${CSS.escape(name)}"]`);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}

/** @type {WeakMap<Element, () => void>} */
const updaters = new WeakMap();

/**
 * A part of the screen that `update` builds again whenever what it shows has changed. A control in
 * it makes its own change inside `keep`, so that it is not replaced under the user's hands.
 * @param {() => unknown} shows
 * @param {(keep: (change: () => unknown) => void) => Child | (Child | Child[])[]} build
 */
export function live(shows, build) {
  const element = el("div", { class: "live" });
  /** @type {string | null} */
  let shown = null;
  let isKept = false;
  const keep = (/** @type {() => unknown} */ change) => {
    isKept = true;
    change();
    isKept = false;
    shown = JSON.stringify([shows()]);
  };
  const updater = () => {
    const now = JSON.stringify([shows()]);
    if (isKept || now === shown) return;
    shown = now;
    const built = build(keep);
    fill(element, ...(Array.isArray(built) ? built : [built]));
  };
  updaters.set(element, updater);
  updater();
  return element;
}

/** @param {Element} root */
export function update(root) {
  for (const element of root.querySelectorAll(".live")) if (root.contains(element)) updaters.get(element)?.();
}

/**
 * The second half of a double click does nothing, unless the button `repeats`.
 * @param {string} text
 * @param {() => unknown} act
 * @param {Record<string, any>} [attributes]
 */
export function button(text, act, { repeats = false, ...attributes } = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => (repeats || event.detail < 2) && act();
  return el("button", { type: "button", "data-focus": attributes["aria-label"] ?? text, onclick, ...attributes }, text);
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {string[]} choices
 * @param {string} current
 * @param {(choice: string) => unknown} choose
 */
export function switcher(label, choices, current, choose) {
  const buttons = choices.map((choice) => button(choice, () => choose(choice), { "aria-pressed": String(choice === current) }));
  return el("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}

/**
 * @param {string} label
 * @param {string[][]} choices each value and its name
 * @param {string} current
 * @param {(value: string) => unknown} [choose]
 */
export function menu(label, choices, current, choose) {
  const options = choices.map(([value, name = value]) => el("option", { value, selected: value === current }, name));
  const select = el("select", { "aria-label": label, "data-focus": label, onchange: () => choose?.(select.value) }, options);
  return select;
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
export const labelled = (label, control) => el("label", { class: "labelled" }, el("span", {}, label), control);

/** @type {(text: string, tone?: string, ...more: (Child | Child[])[]) => HTMLElement} */
export const note = (text, tone = "", ...more) => el("div", { class: `note ${tone}` }, el("p", {}, text), ...more);

/** @type {(heading: string, ...parts: (Child | Child[])[]) => HTMLElement} */
export const section = (heading, ...parts) => el("section", {}, el("h2", {}, heading), ...parts);

let ids = 0;
export const newId = () => `id-${++ids}`;

/** For something that is stored, so that no two tabs give out the same. */
export const freshId = () => `i${crypto.randomUUID().slice(0, 8)}`;

const DAYS = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });

/** @type {(when: string) => string} */
export const dayOf = (when) => DAYS.format(new Date(when));

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A button that asks for files.
 * @param {string} text
 * @param {(files: File[]) => unknown} take
 * @param {{multiple?: boolean, label?: string}} [options]
 */
export function fileButton(text, take, { multiple = false, label } = {}) {
  const input = el("input", { type: "file", multiple, "aria-label": label ?? text, "data-focus": label ?? text });
  input.addEventListener("change", () => {
    if (input.files?.length) take([...input.files]);
    input.value = "";
  });
  return el("label", { class: "button" }, text, input);
}

/**
 * @param {HTMLElement} area
 * @param {(files: File[]) => unknown} take
 */
export function acceptDrops(area, take) {
  area.addEventListener("dragover", (event) => {
    event.preventDefault();
    area.classList.add("dropping");
  });
  area.addEventListener("dragleave", () => area.classList.remove("dropping"));
  area.addEventListener("drop", (event) => {
    area.classList.remove("dropping");
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}

/**
 * Asks in a dialog. The keyboard starts in its first field, or else on Cancel.
 * @param {string} heading
 * @param {(Child | Child[])[]} parts
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(heading, parts, yes) {
  const id = newId();
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    dialog.close("yes");
  };
  // The second half of a double click must not answer the question that the first one asked.
  const onclick = (/** @type {MouseEvent} */ event) => event.detail > 1 && event.preventDefault();
  const buttons = el(
    "div",
    { class: "row end" },
    button("Cancel", () => dialog.close()),
    el("button", { class: "primary", onclick }, yes),
  );
  const told = parts.map((part) => (typeof part === "string" ? el("p", {}, part) : part));
  /** @type {HTMLDialogElement} */
  const dialog = el("dialog", { "aria-labelledby": id }, el("form", { onsubmit }, el("h2", { id }, heading), ...told, buttons));
  document.body.append(dialog);
  dialog.showModal();
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.select();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}

/**
 * Asks for one line of text. Null if the user cancels.
 * @param {string} heading
 * @param {string} label
 * @param {string} value
 * @param {string} yes
 * @param {string} [help]
 */
export async function askLine(heading, label, value, yes, help) {
  const input = el("input", { type: "text", value, required: true, pattern: ".*\\S.*", maxlength: 200, autocomplete: "off" });
  const parts = [labelled(label, input), help && el("p", { class: "help" }, help)];
  return (await ask(heading, parts, yes)) ? input.value.trim() : null;
}
