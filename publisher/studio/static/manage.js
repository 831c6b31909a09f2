// Renaming, copying and putting away, which all kinds of work share. Each gives the server's answer.

import { askLine } from "./dom.js";
import { failure } from "./server.js";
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

/** Null if all is saved. @param {Work} work */
async function saved(work) {
  return (await work.save()) ? null : failure(work.trouble?.mistakes[0]?.text ?? "It was changed elsewhere just now. Try again.");
}
