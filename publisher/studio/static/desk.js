// What the screens share: a form beside a stage, a place for messages, and long jobs.

import { button, el, fill } from "./dom.js";
import { placeMistakes } from "./form.js";
import { Recipe } from "./recipe.js";
import { call, download } from "./server.js";

/** @typedef {import("./server.js").Answer} Answer */

export class Desk {
  form = el("div", { class: "form" });
  actions = el("div", { class: "actions" });
  bar = el("div", { class: "bar" });
  stage = el("section", { class: "stage", "aria-label": "Preview" });
  #notes = el("div", { class: "notes", role: "status" });
  #job = el("div", { class: "job", role: "status" });
  #isBusy = false;
  element = el("div", { class: "desk" }, el("section", { class: "panel", "aria-label": "Choices" }, this.form, this.#job, this.actions), this.stage);

  /** @param {Node[]} parts what the stage shows, under its bar and messages */
  setStage(...parts) {
    fill(this.stage, this.bar, this.#notes, parts);
  }

  /**
   * Shows an answer's mistakes and warnings in place of the last one's. True if it had no mistake.
   * @param {Answer} answer
   */
  report({ mistakes, warnings }) {
    const loose = placeMistakes(this.form, mistakes);
    const toField = () => {
      const error = this.form.querySelector(".error:not(:empty)");
      error?.scrollIntoView({ block: "center" });
      /** @type {HTMLElement | null | undefined} */ (error?.parentElement?.querySelector("input, select, textarea"))?.focus();
    };
    fill(
      this.#notes,
      loose.map(({ text, message }) => el("p", { class: "note fault" }, message ?? text)),
      loose.length < mistakes.length && el("p", { class: "note fault" }, "Something needs mending first. ", button("Show me", toField, { class: "link" })),
      warnings.map((text) => el("p", { class: "note" }, text)),
    );
    this.stage.classList.toggle("outdated", mistakes.length > 0);
    return !mistakes.length;
  }

  /**
   * Opens a recipe, and keeps the screen in step with it.
   * @param {string} kind
   * @param {string} name
   * @param {(recipe: Recipe) => void} drawForm
   * @param {() => unknown} refresh
   */
  async open(kind, name, drawForm, refresh) {
    const recipe = new Recipe(kind, name);
    const load = async (keepMine = false) => {
      if (!this.report(await recipe.open(keepMine))) return;
      drawForm(recipe);
      status("");
      if (recipe.isSaved) refresh();
    };
    const conflict = () => {
      status("Not saved");
      const text = `${name} was changed outside the studio, so your last change is not saved yet. `;
      const choices = [button("Add my change to it", () => load(true)), button("Drop my change", () => load())];
      fill(this.#notes, el("p", { class: "note fault" }, text, choices));
    };
    recipe.addEventListener("changed", () => status("Saving…"));
    recipe.addEventListener("conflict", conflict);
    recipe.addEventListener("failed", (event) => {
      status("Not saved");
      this.report(/** @type {CustomEvent} */ (event).detail);
    });
    recipe.addEventListener("saved", () => {
      status(`Saved in ${name}`);
      refresh();
    });
    addEventListener("beforeunload", (event) => this.element.isConnected && !recipe.isSaved && event.preventDefault());
    await load();
    return recipe;
  }

  /**
   * Runs a long job with a progress bar. Null if it failed or was cancelled.
   * @param {string} path
   * @param {object} values
   */
  async run(path, values) {
    if (this.#isBusy) return null;
    this.#isBusy = true;
    const doing = el("span", {}, "Starting…");
    const meter = el("progress", { "aria-label": "Progress" });
    const started = call(path, values);
    const cancel = async () => call("task/cancel", { task: (await started).task });
    fill(this.#job, el("div", { class: "row" }, doing, button("Cancel", cancel)), meter);
    const answer = await follow(await started, (state) => {
      doing.textContent = `${state.doing}…`;
      if (state.total) meter.value = state.done / state.total;
    });
    this.#isBusy = false;
    fill(this.#job, answer.cancelled && el("p", {}, "Cancelled."));
    return this.report(answer) && !answer.cancelled ? answer : null;
  }

  /**
   * Lists what a job wrote, each to download.
   * @param {string} heading
   * @param {string[]} paths
   */
  offer(heading, paths) {
    const folder = paths[0].split("/").slice(0, -1).join("/");
    const links = paths.map((path) => button(path.split("/").at(-1) ?? path, () => this.download([path]), { class: "link" }));
    fill(this.#job, el("p", {}, el("b", {}, heading), ` In the folder ${folder}:`), el("div", { class: "files" }, links));
  }

  /**
   * @param {string[]} paths
   * @param {string} [name]
   */
  async download(paths, name) {
    const answer = await download(paths, name);
    if (answer.mistakes.length) this.report(answer);
  }
}

/**
 * Waits for the end of a job that has been started.
 * @param {Answer} started
 * @param {(state: Answer) => void} onProgress
 */
export async function follow(started, onProgress) {
  let answer = started;
  while (!answer.mistakes.length && !answer.ended) {
    answer = await call("task", { task: started.task });
    if (answer.doing) onProgress(answer);
  }
  return answer;
}

/** @param {string} text */
export function status(text) {
  const saved = document.getElementById("saved");
  if (saved) saved.textContent = text;
}

/**
 * Buttons of which one is pressed.
 * @param {string} label
 * @param {[string, string][]} choices each value and its name
 * @param {string} current
 * @param {(value: string) => unknown} choose
 */
export function switcher(label, choices, current, choose) {
  const buttons = choices.map(([value, name]) =>
    button(name, () => choose(value), { "aria-pressed": String(value === current), "data-focus": `${label}-${value}` }),
  );
  return el("div", { class: "switcher", role: "group", "aria-label": label }, buttons);
}
