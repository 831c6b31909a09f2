// A series' screen: its choices beside its issues, its inbox, its status and its readers.

import { el, fill, live, section, switcher } from "./dom.js";
import { Form } from "./form.js";
import { inbox, readers, status } from "./series-desk.js";
import { issues } from "./series-issues.js";

/**
 * @typedef {object} Tab
 * @property {HTMLElement[]} parts
 * @property {HTMLElement} [bar]
 * @property {(ask: (path: string, values?: object) => Promise<import("./server.js").Answer | null>) => Promise<unknown>} draw
 */

/** @param {import("./desk.js").Desk} desk */
export function seriesScreen(desk) {
  const form = new Form(desk.work);
  const again = () => refresh();
  /** @type {Record<string, Tab>} */
  const tabs = { Issues: issues(desk, again), Inbox: inbox(desk), Status: status(desk), Readers: readers(desk) };
  let open = "Issues";

  const choose = (/** @type {string} */ name) => {
    open = name;
    desk.update();
    refresh();
  };
  fill(
    desk.bar,
    live(
      () => open,
      () => [switcher("Desk", Object.keys(tabs), open, choose), el("span", { class: "facts row" }, tabs[open].bar)],
    ),
  );
  fill(
    desk.view,
    live(
      () => open,
      () => tabs[open].parts,
    ),
  );
  fill(
    desk.form,
    form.fields("title", "start"),
    form.pair("every", "answers"),
    form.fields("editions"),
    form.pair("width", "height"),
    section(
      "Puzzles",
      form.tables("section", "section", ["heading", "size", "level", "count", "signs", "weekdays", "dates"], () => ({
        size: "8",
        level: "medium",
      })),
    ),
    section(
      "Clients",
      form.tables("client", "client", ["name", "title", "lang", "editions", "width", "height", "logo"], (number) => ({
        name: `Client ${number}`,
      })),
    ),
    section(
      "Notes",
      form.tables("note", "note", [], () => ({ date: new Date().toLocaleDateString("sv"), text: "" })),
    ),
    form.rest(),
  );
  const refresh = desk.preview((ask) => tabs[open].draw(ask));
}
