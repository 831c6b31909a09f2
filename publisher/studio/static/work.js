// A piece of work that is open. Every change is saved, with the revision that it was made from.

import { call } from "./server.js";

/** @typedef {import("./server.js").KeyPath} KeyPath */
/** @typedef {import("./server.js").Answer} Answer */
/** @typedef {{part?: "data" | "listed", at: KeyPath, value?: any, to?: number}} Change */
/** @typedef {{label: string, typing: string, changes: Change[]}} Step */
/** @typedef {{when: string, label: string | null, stale: boolean, known: boolean, files: Record<string, string>, earlier: Record<string, string>}} Made */
/**
 * @typedef {object} Field
 * @property {string} key
 * @property {string} label
 * @property {string} description
 * @property {string} group
 * @property {string} control
 * @property {boolean} many
 * @property {string[]} choices
 * @property {boolean} open other values than the choices will do
 * @property {string} usual the default, in words
 * @property {boolean} automatic the default depends on other settings
 * @property {boolean} required
 * @property {Field[]} fields of a table
 */

const PAUSE_IN_TYPING = 250; // ms

/** @type {(name: string) => string} */
export const addressOf = (name) => `#work/${encodeURIComponent(name)}`;

/** @type {(held: any, at: KeyPath) => any} */
const lookUp = (held, at) => at.reduce((table, key) => table?.[key], held) ?? undefined;

/** It sends "changed" when anything about it is new, and "saved" when it has a new revision. */
export class Work extends EventTarget {
  kind = "";
  noun = "";
  title = "";
  revision = "";
  namesFile = "";
  /** @type {string | null} the setting that holds its name */
  nameKey = null;
  /** @type {Field[]} */
  fields = [];
  /** @type {Record<string, any>} the recipe */
  values = {};
  /** @type {Record<string, any>} */
  data = {};
  /** @type {Record<string, any>} a class's pupils */
  listed = {};
  /** @type {Record<string, Record<string, any>>} the keys of house style files, by table */
  shared = {};
  /** @type {Record<string, Made>} */
  made = {};
  /** @type {string | null} */
  undo = null;
  /** @type {string | null} */
  redo = null;
  /** @type {Answer | null} why the last save failed */
  trouble = null;
  /** @type {Step[]} */
  #unsaved = [];
  /** @type {Record<string, any>} the recipe as it was last saved */
  #saved = {};
  #timer = 0;
  #writing = Promise.resolve();

  /** @param {string} name its recipe's file */
  constructor(name) {
    super();
    this.name = name;
  }

  get isSaved() {
    return !this.#unsaved.length;
  }

  /** @param {KeyPath} at */
  get(at) {
    return lookUp(this.values, at);
  }

  /**
   * Reads the work as it is in the folder.
   * @param {boolean} [keepMine] make the unsaved changes again, on top of it
   * @returns {Promise<Answer>}
   */
  async load(keepMine = false) {
    const answer = await call("work/open", { name: this.name });
    return { ...answer, lost: answer.ok ? this.#startFrom(answer, keepMine) : 0 };
  }

  /** Takes in what other tabs and programs have done, unless a change of its own is waiting. */
  async catchUp() {
    const { revision } = this;
    const answer = await call("work/open", { name: this.name });
    if (!answer.ok || !this.isSaved || revision !== this.revision) return;
    if (answer.revision !== revision) return this.#take(answer);
    this.made = answer.made;
    this.#announce("changed");
  }

  /**
   * @param {Change[]} changes
   * @param {string} label what Undo will call them
   * @param {boolean} [isTyping] wait for a pause, and make one step of all that is typed
   */
  change(changes, label, isTyping = false) {
    changes.forEach((change) => this.#apply(structuredClone(change)));
    this.#unsaved.push({ label, changes, typing: isTyping ? changes[0].at.join() : "" });
    this.#announce("changed");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), isTyping ? PAUSE_IN_TYPING : 0);
  }

  /** @type {(keys: Record<string, any>, label: string) => void} */
  set = (keys, label) =>
    this.change(
      Object.entries(keys).map(([key, value]) => ({ at: [key], value })),
      label,
    );

  /** False if a change could not be saved. Then nothing may be made. */
  async save() {
    // More may be typed while a save is on its way.
    do await this.#inTurn(() => this.#send());
    while (!this.isSaved && !this.trouble);
    return this.isSaved;
  }

  /** Undo (-1) or redo (1). What is typed before its answer comes is kept. @param {number} way */
  step(way) {
    this.#inTurn(async () => {
      await this.#send();
      const answer = this.isSaved && (await this.call("work/undo", { way }));
      if (answer && answer.ok) this.#startFrom(answer, true);
    });
  }

  /**
   * Asks the server about the work as this page shows it.
   * @param {string} path
   * @param {object} [values]
   */
  async call(path, values) {
    const { name, revision } = this;
    const answer = await call(path, { name, revision, ...values });
    if (answer.conflict && this.isSaved && revision === this.revision) await this.catchUp();
    return answer;
  }

  /** Saves and undos go one after another, as each needs the last one's revision. @param {() => Promise<void>} write */
  #inTurn(write) {
    return (this.#writing = this.#writing.then(write, write));
  }

  async #send() {
    clearTimeout(this.#timer);
    const steps = [...this.#unsaved];
    if (!steps.length) return;
    const values = structuredClone(this.values);
    const answer = await call("work/change", { name: this.name, revision: this.revision, steps });
    this.trouble = answer.ok ? null : answer;
    if (!answer.ok) return this.#announce("changed");
    this.#unsaved.splice(0, steps.length);
    this.#take(answer, values);
  }

  /**
   * Takes the work as the server has it. Returns how many of the unsaved changes no longer apply.
   * @param {Answer} answer
   * @param {boolean} keepMine
   */
  #startFrom(answer, keepMine) {
    const [unsaved, before] = [this.#unsaved.splice(0), this.#saved];
    const mine = keepMine ? unsaved : [];
    this.#take(answer);
    // If the sections have changed too, a change to "section 2" might land on another one.
    const applies = (/** @type {Change} */ { part, at }) =>
      part || at.length === 1 || JSON.stringify(before[at[0]]) === JSON.stringify(this.#saved[at[0]]);
    const kept = mine.filter(({ changes }) => changes.every(applies));
    for (const { changes, label, typing } of kept) this.change(changes, label, Boolean(typing));
    return mine.length - kept.length;
  }

  /**
   * @param {Answer} answer
   * @param {Record<string, any>} saved
   */
  #take(answer, saved = answer.values) {
    for (const [key, value] of Object.entries(answer)) if (key in this) Object.assign(this, { [key]: value });
    this.#saved = structuredClone(saved);
    this.trouble = null;
    this.#announce("changed");
    if (this.isSaved) this.#announce("saved");
  }

  /** As the server does to the files. @param {Change} change */
  #apply({ part, at, value, to }) {
    const key = at[at.length - 1];
    const isTable = !part && at.length === 2;
    const table = at.slice(0, -1).reduce((held, name) => (held[name] ??= isTable ? [] : {}), this[part ?? "values"]);
    if (isTable && to !== undefined) table.splice(to, 0, ...table.splice(key, 1));
    else if (isTable && value === null) table.splice(key, 1);
    else if (value === null || (value === "" && !part)) delete table[key];
    else table[key] = value;
  }

  /** @param {string} type */
  #announce(type) {
    this.dispatchEvent(new Event(type));
  }
}
