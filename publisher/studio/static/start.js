// What do you want to make?

import { gridTable } from "./grid.js";
import { capital, el, fill } from "./dom.js";
import { call } from "./server.js";

/** @type {(kind: string, name: string) => string} */
const link = (kind, name) => `#${kind}/${encodeURIComponent(name)}`;

export function startScreen() {
  const note = el("div", { role: "status" });
  const [cards, recent] = [el("div", { class: "starters" }), el("section", { class: "recent" })];
  const again = el("p", { class: "again" });
  const screen = el("div", { class: "start" }, el("h1", { tabindex: -1 }, "What do you want to make?"), again, note, cards, recent);
  /** @type {(answer: import("./server.js").Answer) => boolean} */
  const failed = ({ mistakes }) => {
    fill(note, mistakes.map(({ text }) => el("p", { class: "note fault" }, text)));
    return mistakes.length > 0;
  };
  let isOpening = false;
  const begin = async (/** @type {string} */ id) => {
    if (isOpening) return;
    isOpening = true;
    const answer = await call("start/new", { id });
    isOpening = false;
    if (!failed(answer)) location.hash = link(answer.kind, answer.name);
  };

  (async () => {
    const answer = await call("start");
    if (failed(answer)) return;
    /** @type {{id: string, name: string, text: string}[]} */
    const starters = answer.starters;
    const frames = starters.map(() => el("span", { class: "picture" }));
    fill(
      cards,
      starters.map(({ id, name, text }, index) => card(frames[index], name, text, () => begin(id))),
      card(sampleFinding(), "Check puzzles", "Is each grid sound, and how is it mended?", () => (location.hash = "check")),
    );
    fill(recent, recentWork(answer));
    const latest = [...recent.querySelectorAll("a")].slice(0, 3).map((each) => each.cloneNode(true));
    fill(again, latest.length > 0 && "Or go on with:", latest);
    for (const [index, { id }] of starters.entries()) {
      if (!screen.isConnected) return;
      const { image } = await call("start/picture", { id });
      if (image) fill(frames[index], el("img", { src: image, alt: "" }));
    }
  })();
  return screen;
}

/** @type {(picture: HTMLElement, name: string, text: string, onclick: () => unknown) => HTMLElement} */
const card = (picture, name, text, onclick) =>
  el("button", { type: "button", class: "starter", onclick }, picture, el("b", {}, name), el("span", {}, text));

function sampleFinding() {
  const rows = ["1..0..", "..00.1", ".000.1", "......", "00.1..", ".1..00"];
  const table = gridTable(rows, { marks: { "3,2": "fault", "3,3": "fault", "3,4": "fault" } });
  return el("span", { class: "picture", "aria-hidden": "true" }, table);
}

/** @param {Record<string, any>} answer */
function recentWork({ recent, folder, checking }) {
  /** @type {(href: string, title: string, ...facts: string[]) => HTMLElement} */
  const row = (href, title, ...facts) => el("li", {}, el("a", { href }, title), el("span", {}, facts.join(" · ")));
  const rows = recent.map((/** @type {Record<string, string>} */ { kind, name, title, changed }) => {
    const day = new Date(changed).toLocaleDateString(undefined, { day: "numeric", month: "long", year: "numeric" });
    return row(link(kind, name), title || capital(kind), capital(kind), name, day);
  });
  if (checking.length) rows.push(row("#check", "The puzzles that you are checking", checking.join(", ")));
  return [
    el("h2", {}, "Your work"),
    el("p", { class: "help" }, `${rows.length ? "It is" : "Nothing yet. It will be"} kept in ${folder}`),
    el("ul", {}, rows),
  ];
}
