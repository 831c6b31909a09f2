// Renaming, copying and putting away, which all kinds of work share. Each gives the server's answer.

import { ask, askLine, el } from "./dom.js";
import { call, failure } from "./server.js";
import { addressOf } from "./work.js";

/** @typedef {import("./work.js").Work} Work */

/** @type {Record<string, string>} */
const WHAT_A_COPY_HAS = {
  book: "The copy has the same puzzles and look.",
  class: "The copy has these choices, and pupils and puzzles of its own.",
  series: "The copy has these choices. It starts now, with puzzles and a ledger of its own.",
  manuscript: "The copy has the same file and your changes.",
};

/** @param {Work} work */
export async function rename(work) {
  const printed = work.nameKey ? "This name is printed." : undefined;
  const name = await askLine(`Rename “${work.title}”`, "Name", work.title, "Rename", printed);
  if (!name) return null;
  work.change([work.nameKey ? { at: [work.nameKey], value: name } : { part: "data", at: ["name"], value: name }], "the new name");
  return saved(work);
}

/** @param {Work} work */
export async function copy(work) {
  const title = await askLine(`Copy “${work.title}”`, "The copy’s name", work.title, "Copy", WHAT_A_COPY_HAS[work.kind]);
  if (!title) return null;
  const answer = (await saved(work)) ?? (await work.call("work/copy", { title }));
  if (answer.ok) location.hash = addressOf(answer.name);
  return answer;
}

/**
 * No file moves: the work only leaves the first screen's list.
 * @param {Work} work
 * @param {boolean} away
 */
export function putAway(work, away) {
  work.change([{ part: "data", at: ["away"], value: away || null }], away ? "putting it away" : "bringing it back");
  return saved(work);
}

/**
 * For a recipe that is not in Unicode. True if the user has said which spelling is right.
 * @param {Work} work
 * @param {Record<string, string[]>} spellings by encoding
 */
export async function settleSpelling({ name }, spellings) {
  const radios = Object.keys(spellings).map((value) => el("input", { type: "radio", name: "spelling", value, required: true }));
  const choices = radios.map((radio) => el("label", { class: "tick" }, radio, spellings[radio.value].join(", ")));
  const told = `${name} does not say how its accents are stored. It will be saved with the spelling that you choose.`;
  if (!(await ask("Which spelling is right?", [told, choices], "Open"))) return false;
  return (await call("work/open", { name, encoding: radios.find(({ checked }) => checked)?.value })).ok;
}

/** Null if all is saved. @param {Work} work */
async function saved(work) {
  return (await work.save()) ? null : failure(work.trouble?.mistakes[0]?.text ?? "It was changed elsewhere just now. Try again.");
}
