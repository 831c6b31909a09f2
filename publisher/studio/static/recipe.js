// A recipe that is open. Every change is saved at once, unless the file has changed elsewhere.

import { call, latest } from "./server.js";

/** @typedef {import("./server.js").KeyPath} KeyPath */
/** @typedef {{at: KeyPath, value?: any, to?: number}} Change */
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
 * @property {boolean} required
 * @property {Field[]} fields of a table
 */

/** It sends "saved" when the file is as the form, "conflict", and "failed" with the answer. */
export class Recipe extends EventTarget {
  /** @type {Record<string, any>} */
  values = {};
  /** @type {Field[]} */
  fields = [];
  /** @type {Change[]} */
  #unsaved = [];
  #version = "";

  /**
   * @param {string} kind
   * @param {string} name
   */
  constructor(kind, name) {
    super();
    this.kind = kind;
    this.name = name;
  }

  get isSaved() {
    return !this.#unsaved.length;
  }

  /** @param {boolean} [keepMine] apply the unsaved changes to the file as it is now */
  async open(keepMine = false) {
    const answer = await call("recipe/open", { kind: this.kind, name: this.name });
    if (answer.mistakes.length) return answer;
    ({ values: this.values, fields: this.fields, version: this.#version } = answer);
    const mine = this.#unsaved.splice(0).filter((change) => keepMine && this.#stillApplies(change));
    for (const change of mine) this.change(change);
    return answer;
  }

  /** @param {KeyPath} at */
  get(at) {
    return at.reduce((held, key) => held?.[key], /** @type {any} */ (this.values));
  }

  /** @param {Change} change */
  change(change) {
    const [key, index, inner] = change.at;
    if (index === undefined) this.values[key] = change.value;
    else if (inner !== undefined) this.values[key][index][inner] = change.value;
    else {
      const tables = (this.values[key] ??= []);
      if (change.to !== undefined) tables.splice(change.to, 0, ...tables.splice(index, 1));
      else if (change.value === null) tables.splice(index, 1);
      else tables.push({ ...change.value });
    }
    this.#unsaved.push(change);
    this.dispatchEvent(new Event("changed"));
    return this.save();
  }

  save = latest(async () => {
    const changes = [...this.#unsaved];
    if (!changes.length) return;
    const { kind, name } = this;
    const answer = await call("recipe/change", { kind, name, version: this.#version, changes });
    if (answer.conflict) this.dispatchEvent(new Event("conflict"));
    else if (answer.mistakes.length) this.dispatchEvent(new CustomEvent("failed", { detail: answer }));
    else {
      this.#version = answer.version;
      this.#unsaved.splice(0, changes.length);
      if (this.isSaved) this.dispatchEvent(new Event("saved"));
    }
  });

  /** @param {Change} change */
  #stillApplies({ at, value }) {
    const addsTable = at.length === 2 && value;
    return at.length === 1 || addsTable || this.get(at.slice(0, 2)) !== undefined;
  }
}
