// What every piece of work's screen has: a form beside a stage, messages, long jobs and files.

import { button, capital, dayOf, el, fill, live, note, update } from "./dom.js";
import { labelAt, placeRemarks, showField } from "./form.js";
import { copy, putAway, rename } from "./manage.js";
import { call, failure, follow, latest } from "./server.js";

/** @typedef {import("./server.js").Answer} Answer */
/** @typedef {import("./server.js").Remark} Remark */
/** @typedef {import("./dom.js").Child} Child */

const CHANGED_ELSEWHERE =
  "Nothing was done, because this was changed in another tab or program. The screen now shows it as it is.";
const NOT_SAVED = "Nothing was done, because your last change is not saved.";

export class Desk {
  form = el("div", { class: "form" });
  actions = el("div", { class: "actions" });
  bar = el("div", { class: "bar" });
  view = el("div", { class: "view" });
  #notes = el("div", { class: "notes", role: "status" });
  #job = el("div", { class: "job", role: "status" });
  #stage = el("section", { class: "stage", "aria-label": "Preview" }, this.bar, this.#notes, this.view);
  element = el(
    "div",
    { class: "desk" },
    el("section", { class: "panel", "aria-label": "Choices" }, this.form, this.#job, this.actions),
    this.#stage,
  );
  /** @type {Map<string, {mistakes: Remark[], warnings: Remark[], done?: Child[]}>} */
  #reports = new Map();
  /** @type {Remark[]} the mistakes that no field on the screen is for */
  #loose = [];
  #isBusy = false;

  /** @param {import("./work.js").Work} work */
  constructor(work) {
    this.work = work;
    this.top = this.#top();
    fill(this.#notes, this.#saveTrouble(), this.#messages());
    work.addEventListener("changed", () => this.update());
    // After a change, the last job's outcome is no longer true. Its warnings stay until dismissed.
    work.addEventListener("saved", () =>
      this.report("job", { mistakes: [], warnings: this.#reports.get("job")?.warnings ?? [] }),
    );
  }

  /** Brings the screen up to date with the work, and with the screen's own state. */
  update() {
    if (!this.element.isConnected) return;
    document.title = `${this.work.title} · Bitpress studio`;
    for (const part of [this.top, this.form, this.actions, this.bar, this.view]) update(part);
    this.#loose = placeRemarks(this.form, this.#all("mistakes"), this.#reports.get("fields")?.warnings ?? []);
    update(this.#notes);
    this.#stage.classList.toggle("outdated", Boolean(this.work.trouble || this.#reports.get("preview")?.mistakes.length));
  }

  /**
   * Shows an answer's messages in place of the last ones from the same source, and of no others.
   * @param {"preview" | "pages" | "preflight" | "fields" | "job"} source
   * @param {{mistakes: Remark[], warnings: Remark[], done?: Child[]} | null} answer
   */
  report(source, answer) {
    if (answer) this.#reports.set(source, answer);
    else this.#reports.delete(source);
    this.update();
  }

  /** Says what a job has done, beside its warnings. @param {Child[]} done */
  tell(...done) {
    this.report("job", { mistakes: [], warnings: [], ...this.#reports.get("job"), done });
  }

  /**
   * Runs `draw` now, after every save, and whenever the function that it returns is called. `draw`
   * gets a way to ask the server, which gives null for a mistake or for an answer that came too late.
   * @param {(ask: (path: string, values?: object) => Promise<Answer | null>) => Promise<unknown>} draw
   */
  preview(draw) {
    const refresh = latest(async (isStale) => {
      /** @type {Remark[]} */
      const warnings = [];
      this.#stage.setAttribute("aria-busy", "true");
      await draw(async (path, values) => {
        const answer = await follow(await this.work.call(path, values));
        if (isStale() || answer.conflict || answer.cancelled || !this.element.isConnected) return null;
        warnings.push(...answer.warnings);
        this.report("preview", { mistakes: answer.mistakes, warnings });
        return answer.ok ? answer : null;
      });
      this.#stage.removeAttribute("aria-busy");
      this.update();
    });
    this.work.addEventListener("saved", refresh);
    refresh();
    return refresh;
  }

  /**
   * Saves, and then runs a job with a progress bar. One runs at a time.
   * @param {string} path
   * @param {object} [values]
   */
  async run(path, values) {
    if (this.#isBusy) return { ...failure(""), mistakes: [] };
    this.#setBusy(true);
    let answer = failure(NOT_SAVED);
    if (await this.work.save()) {
      const [doing, meter] = [el("span", {}, "Working…"), el("progress", { "aria-label": "Progress", value: 0 })];
      const started = this.work.call(path, values);
      const cancel = async () => call("task/cancel", { task: (await started).task });
      fill(this.#job, doing, meter, button("Cancel", cancel));
      answer = await follow(await started, (state) => {
        doing.textContent = `${state.doing}…`;
        if (state.total) meter.value = state.done / state.total;
      });
      await this.work.catchUp();
    }
    fill(this.#job);
    this.#setBusy(false);
    this.report("job", answer.conflict ? failure(CHANGED_ELSEWHERE) : answer);
    if (answer.cancelled) this.tell("Cancelled.");
    return answer;
  }

  /**
   * Downloads files that were made, and says if it could. The job's messages stay on show.
   * @param {string} key of their entry in the record
   * @param {string[]} [paths]
   */
  async download(key, paths = Object.keys(this.work.made[key].files)) {
    const { stale } = this.work.made[key];
    const answer = (await this.work.save())
      ? await follow(await this.work.call("work/download", { key, paths, stale }))
      : failure(NOT_SAVED);
    if (answer.ok) return true;
    await this.work.catchUp();
    this.report("job", answer.conflict ? failure(CHANGED_ELSEWHERE) : answer);
    return false;
  }

  /**
   * The files of an entry in the record, with when they were made and whether they are up to date.
   * @param {string} key
   * @param {string} [stale] what to say if they are not
   */
  files(key, stale = "Out of date: made before your last changes.") {
    return live(
      () => this.work.made[key],
      () => {
        const made = this.work.made[key];
        const files = Object.entries(made?.files ?? {});
        if (!files.length) return null;
        const links = files.map(([path, name]) => button(name, () => this.download(key, [path]), { class: "link file" }));
        const all =
          files.length > 1 &&
          button(files.length === 2 ? "Download both" : `Download all ${files.length}`, () => this.download(key), {
            class: "link",
          });
        return el(
          "div",
          { class: `made ${made.stale ? "stale" : ""}` },
          el(
            "p",
            {},
            !made.known
              ? `Made on ${dayOf(made.when)}, and perhaps out of date.`
              : made.stale
                ? stale
                : `Up to date, made on ${dayOf(made.when)}.`,
            " ",
            all,
          ),
          files.length > 4 ? el("details", {}, el("summary", {}, "One at a time"), links) : links,
        );
      },
    );
  }

  /** @param {boolean} isBusy */
  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    this.element.classList.toggle("busy", isBusy);
  }

  /** Each once, whichever sources gave it. @param {"mistakes" | "warnings"} kind */
  #all(kind) {
    const remarks = [...this.#reports].flatMap(([source, report]) => (source === "fields" ? [] : report[kind]));
    return [...new Map(remarks.map((remark) => [remark.at + remark.text, remark])).values()];
  }

  #messages() {
    const job = () => this.#reports.get("job");
    const show = (/** @type {Remark} */ { at }) => button("Show me", () => showField(this.form, at), { class: "link" });
    const texts = () => job()?.done?.map((part) => (part instanceof Node ? part.textContent : part));
    return live(
      () => [this.#all("mistakes"), this.#all("warnings"), this.#loose, texts()],
      () => {
        const placed = this.#all("mistakes").find((remark) => !this.#loose.includes(remark));
        const close = () => button("×", () => this.report("job", null), { class: "close", "aria-label": "Dismiss" });
        const ofJob = (/** @type {Remark} */ remark) =>
          [...(job()?.mistakes ?? []), ...(job()?.warnings ?? [])].includes(remark) && close();
        const done = job()?.done;
        return [
          done && el("div", { class: "note good" }, el("p", {}, done), close()),
          this.#loose.map((remark) => note(remark.text, "fault", ofJob(remark))),
          placed && note(`${labelAt(this.form, placed.at)} needs mending first.`, "fault", show(placed)),
          this.#all("warnings").map((remark) =>
            note(remark.text, "", showField(this.form, remark.at, false) && show(remark), ofJob(remark)),
          ),
        ];
      },
    );
  }

  #saveTrouble() {
    const { work } = this;
    const reload = async (/** @type {boolean} */ keepMine) => {
      const answer = await work.load(keepMine);
      this.report(
        "job",
        answer.lost ? failure("That list was changed elsewhere too, so your change to it was left out. Make it again.") : answer,
      );
    };
    return live(
      () => work.trouble,
      () => {
        if (!work.trouble) return null;
        const drop = button("Drop my change", () => reload(false));
        if (!work.trouble.conflict)
          return note(
            `Your last change is not saved. ${work.trouble.mistakes[0].text}`,
            "fault",
            button("Try again", () => work.save()),
            drop,
          );
        return note(
          "This was changed in another tab or program, so your last change is not saved yet.",
          "fault",
          button("Add my change to it", () => reload(true)),
          drop,
        );
      },
    );
  }

  #top() {
    const { work } = this;
    const status = () => (work.trouble ? "Not saved" : work.isSaved ? "Saved" : "Saving…");
    /** @type {(act: () => Promise<Answer | null>) => () => Promise<void>} */
    const reported = (act) => async () => {
      const answer = await act();
      if (answer && !work.trouble) this.report("job", answer.conflict ? failure(CHANGED_ELSEWHERE) : answer);
    };
    const leave = async () => {
      const failed = await putAway(work, !work.data.away);
      if (!failed && work.data.away) location.hash = "";
      return failed;
    };
    /** @type {(text: "undo" | "redo", way: number) => HTMLElement} */
    const stepper = (text, way) => {
      const made = button(capital(text), () => work.step(way), { repeats: true, class: "quiet" });
      // It stays the same element, so that a click is not lost to a save that ends just then.
      const describe = () => {
        const label = text === "undo" && !work.isSaved ? "your last change" : work[text];
        made.title = label ? `${capital(text)} ${label}` : `Nothing to ${text}`;
        made.classList.toggle("idle", !label);
      };
      work.addEventListener("changed", describe);
      describe();
      return made;
    };
    return el(
      "div",
      { class: "top" },
      el("span", { class: "noun" }, work.noun),
      el(
        "h1",
        { tabindex: -1 },
        live(
          () => work.title,
          () => work.title,
        ),
      ),
      el("span", { id: "saved", role: "status" }, live(status, status)),
      stepper("undo", -1),
      stepper("redo", 1),
      el("span", { class: "rule" }),
      button(
        "Rename",
        reported(() => rename(work)),
        { class: "quiet" },
      ),
      button(
        "Copy",
        reported(() => copy(work)),
        { class: "quiet" },
      ),
      live(
        () => work.data.away,
        () => button(work.data.away ? "Bring back" : "Put away", reported(leave), { class: "quiet" }),
      ),
    );
  }
}
