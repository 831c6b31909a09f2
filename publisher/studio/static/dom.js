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

/**
 * @param {string} text
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} [attributes]
 */
export function button(text, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, text);
}

let ids = 0;
export const newId = () => `id-${++ids}`;

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A button that asks for files.
 * @param {string} text
 * @param {(files: File[]) => unknown} take
 * @param {{multiple?: boolean, label?: string}} [options]
 */
export function fileButton(text, take, { multiple = false, label } = {}) {
  const input = el("input", { type: "file", multiple, "aria-label": label ?? text });
  input.addEventListener("change", () => {
    take([...(input.files ?? [])]);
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
 * Asks in a dialog. The keyboard starts on the button that changes nothing.
 * @param {string} heading
 * @param {string} text
 * @param {string} yes
 * @returns {Promise<boolean>}
 */
export function ask(heading, text, yes) {
  const id = newId();
  const dialog = el("dialog", { "aria-labelledby": id }, el("h2", { id }, heading), el("p", {}, text));
  dialog.append(
    el(
      "div",
      { class: "row end" },
      button("Not now", () => dialog.close(), { autofocus: true }),
      // The second half of a double click must not answer the question that the first one asked.
      button(yes, (event) => event.detail < 2 && dialog.close("yes"), { class: "primary" }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    });
  });
}
