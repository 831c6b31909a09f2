// Choices that are shown as this very book would look with each.

import { el, fill, live } from "./dom.js";
import { nameOf } from "./fields.js";
import { latest } from "./server.js";

export class Thumbnails {
  /** @type {Map<HTMLElement, {key: string, choice: string}>} */
  #frames = new Map();
  /** @type {Set<Element>} */
  #inView = new Set();
  /** @type {Set<Element>} */
  #current = new Set();
  #watcher = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) this.#inView[isIntersecting ? "add" : "delete"](target);
    this.#load();
  });

  /** @param {import("./form.js").Form} form */
  constructor(form) {
    this.form = form;
  }

  /** @param {string} key */
  picker(key) {
    const [field] = this.form.take(key);
    const frames = field.choices.map((choice) => {
      const frame = el("span", { class: "picture" });
      this.#frames.set(frame, { key, choice });
      this.#watcher.observe(frame);
      return frame;
    });
    const chosen = () => String(this.form.applied([key]) ?? field.usual).toLowerCase();
    const choices = live(chosen, (keep) =>
      field.choices.map((choice, index) => {
        const onchange = () => keep(() => this.form.work.set({ [key]: choice }, `the change to “${field.label}”`));
        const radio = el("input", {
          type: "radio",
          name: key,
          checked: choice === chosen(),
          "data-focus": key + choice,
          onchange,
        });
        return el("label", {}, radio, frames[index], nameOf(choice));
      }),
    );
    const error = el("p", { class: "error", role: "alert" });
    return el(
      "fieldset",
      { class: "field", "data-at": key },
      el("legend", {}, field.label),
      el("div", { class: "thumbnails" }, choices),
      error,
    );
  }

  /** After a change. Those out of view wait until they are seen. */
  draw() {
    this.#current.clear();
    return this.#load();
  }

  #load = latest(async (isStale) => {
    for (const [frame, values] of this.#frames) {
      if (isStale() || !frame.isConnected) return;
      if (!this.#inView.has(frame) || this.#current.has(frame)) continue;
      this.#current.add(frame);
      const { image } = await this.form.work.call("book/thumbnail", values);
      if (image) fill(frame, el("img", { src: image, alt: "" }));
    }
  });
}
