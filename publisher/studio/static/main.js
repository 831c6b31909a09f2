// Shows the piece of work that the address names, as #work/NAME, or else the first screen.

import { bookScreen } from "./book.js";
import { classScreen } from "./class.js";
import { Desk } from "./desk.js";
import { el, fill, note } from "./dom.js";
import { settleSpelling } from "./manage.js";
import { manuscriptScreen } from "./manuscript.js";
import { otherScreen } from "./other.js";
import { seriesScreen } from "./series.js";
import { startScreen } from "./start.js";
import { Work } from "./work.js";

/** @type {Record<string, (desk: Desk) => void>} */
const SCREENS = { book: bookScreen, class: classScreen, series: seriesScreen, manuscript: manuscriptScreen };

const [main, top] = ["main", "#top"].map((selector) => /** @type {HTMLElement} */ (document.querySelector(selector)));
/** @type {Desk | null} */
let open = null;
let shownHash = "";

async function show() {
  const { hash } = location;
  if (open && hash === shownHash) return;
  // Nobody leaves a change behind unawares: the screen stays, and says why it is not saved.
  if (open && !(await open.work.save())) return void location.replace(shownHash);
  const work = hash.startsWith("#work/") ? new Work(decodeURIComponent(hash.slice(6))) : null;
  let opened = await work?.load();
  if (work && opened?.spellings && (await settleSpelling(work, opened.spellings))) opened = await work.load();
  if (location.hash !== hash) return;
  [open, shownHash] = [null, hash];
  if (work && opened?.ok) {
    open = new Desk(work);
    fill(top, open.top);
    fill(main, open.element);
    (SCREENS[work.kind] ?? otherScreen)(open);
  } else {
    document.title = "Bitpress studio";
    if (opened) history.replaceState(null, "", "#");
    fill(
      main,
      opened &&
        el(
          "div",
          { class: "notes" },
          opened.mistakes.map(({ text }) => note(text, "fault")),
        ),
      startScreen(top),
    );
  }
  document.querySelector("h1")?.focus();
}

// A file that is dropped beside its place must not take the browser away from the studio.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (event instanceof DragEvent && event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
}
addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("textarea, input[type=text], dialog *");
  if (!open || isTyping || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
  event.preventDefault();
  open.work.step(event.shiftKey ? 1 : -1);
});
addEventListener("focus", () => open?.work.catchUp());
addEventListener("beforeunload", (event) => {
  if (!open || open.work.isSaved) return;
  open.work.save();
  event.preventDefault();
});
addEventListener("hashchange", show);
show();
