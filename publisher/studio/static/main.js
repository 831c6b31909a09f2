// Shows the screen that the address names: #book/NAME, #series/NAME, #worksheet/NAME or #check.

import { bookScreen } from "./book.js";
import { checkScreen } from "./check.js";
import { status } from "./desk.js";
import { el, fill } from "./dom.js";
import { seriesScreen } from "./series.js";
import { startScreen } from "./start.js";
import { worksheetScreen } from "./worksheet.js";

/** @type {Map<string, [string, (name: string) => HTMLElement]>} */
const SCREENS = new Map([
  ["book", ["Book", bookScreen]],
  ["series", ["Series", seriesScreen]],
  ["worksheet", ["Worksheets", worksheetScreen]],
  ["check", ["Check", checkScreen]],
]);

function show() {
  const [kind, name = ""] = location.hash.slice(1).split("/");
  const [title, screen] = SCREENS.get(kind) ?? ["", startScreen];
  const [main, where] = [document.querySelector("main"), document.getElementById("where")];
  if (!main || !where) return;
  document.title = [title, "Bitpress studio"].filter(Boolean).join(" · ");
  status("");
  fill(where, title && el("h1", { tabindex: -1 }, title));
  fill(main, screen(decodeURIComponent(name)));
  document.querySelector("h1")?.focus();
}

// A file that is dropped beside its place must not take the browser away from the studio.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
addEventListener("hashchange", show);
show();
