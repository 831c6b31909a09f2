// Places the notes of play and solver. A note takes no room: it lies over the page, so nothing
// shifts when one comes or goes. One that must be seen is pinned: it stays on the screen.

const NOTE_EDGE = 8;
const RULER_ROOM = 22; // for the column numbers, which a hint refers to
const LEAST_NOTE_HEIGHT = 150;

/** @param {Note} note */
function floatNote(note) {
  const close = /** @type {HTMLElement} */ (note.root.querySelector(".close"));
  onTap(close, () => note.root.classList.add("closed"));
  new ResizeObserver(() => measureNote(note)).observe(note.root);
  addEventListener("scroll", () => {
    if (note.root.classList.contains("above")) keepOffGrid(note.root);
  });
}

/** @param {Note} note */
function measureNote({ root, live }) {
  root.style.setProperty("--height", `${root.getBoundingClientRect().height}px`);
  // Keys can scroll a long text only if it takes the focus.
  if (live.scrollHeight > live.clientHeight) live.tabIndex = 0;
  else live.removeAttribute("tabindex");
}

/** @param {Note} note @param {boolean} pinned */
function settleNote(note, pinned) {
  note.root.classList.remove("closed", "above");
  note.root.style.removeProperty("--room");
  note.root.classList.toggle("pinned", pinned);
  note.live.scrollTop = 0;
  measureNote(note);
  if (pinned) keepOffGrid(note.root);
}

/**
 * A note that would cover the grid goes to the top of the screen, if there is more room there.
 * @param {HTMLElement} root
 */
function keepOffGrid(root) {
  const board = root.closest(".view")?.querySelector(".board");
  if (!board || isBeside(root, board)) return;
  root.classList.remove("above");
  const { top, bottom } = board.getBoundingClientRect();
  const covers = root.getBoundingClientRect().top < bottom;
  root.classList.toggle("above", covers && top > innerHeight - bottom);
}

/** @param {Element[]} nodes */
function extentOf(nodes) {
  const boxes = nodes.map((node) => node.getBoundingClientRect());
  return {
    top: Math.min(...boxes.map((box) => box.top)),
    bottom: Math.max(...boxes.map((box) => box.bottom)),
  };
}

/**
 * Shows a note together with the squares that it is about. The page scrolls only if it must.
 * @param {Note} note
 */
function bringIntoView(note) {
  const { root } = note;
  const board = root.closest(".view")?.querySelector(".board");
  if (!board) return;
  const marked = [...board.querySelectorAll(".target, .wrong, .because, .trial")];
  if (marked.length) {
    root.classList.remove("above");
    scrollSideways(board, board.querySelector(".target, .wrong") ?? marked[0]);
    if (EMBEDDED) keepClearInFrame(root, board, marked);
    else keepClearOnPage(root, board, marked);
  }
  measureNote(note);
  const { top, bottom } = root.getBoundingClientRect();
  if (!EMBEDDED && (top < 0 || bottom > innerHeight)) root.scrollIntoView({ block: "nearest" });
}

/** @param {Element} board @param {Element} square */
function scrollSideways(board, square) {
  const [outer, inner] = [board.getBoundingClientRect(), square.getBoundingClientRect()];
  if (inner.left >= outer.left && inner.right <= outer.right) return;
  board.scrollLeft += inner.left - outer.left - outer.width / 2;
}

/** @param {Element} root @param {Element} board */
function isBeside(root, board) {
  return root.getBoundingClientRect().left >= board.getBoundingClientRect().right;
}

/** @param {HTMLElement} root @param {number} room */
function limitHeight(root, room) {
  root.style.setProperty("--room", `${Math.max(room, LEAST_NOTE_HEIGHT)}px`);
}

/** @param {HTMLElement} root @param {Element} board @param {Element[]} marked */
function keepClearOnPage(root, board, marked) {
  const { top, bottom } = extentOf(marked);
  const beside = isBeside(root, board);
  if (!beside) limitHeight(root, innerHeight - (bottom - top) - RULER_ROOM - 2 * NOTE_EDGE);
  const floor = beside ? innerHeight : innerHeight - root.offsetHeight - 2 * NOTE_EDGE;
  if (top >= 0 && bottom <= floor) return;
  // As much of the grid as can be had with the marked squares in view.
  scrollBy(0, Math.min(board.getBoundingClientRect().bottom - floor, top - RULER_ROOM));
}

/**
 * A frame does not scroll, so the note goes to whichever side of the squares has more room.
 * @param {HTMLElement} root @param {Element} board @param {Element[]} marked
 */
function keepClearInFrame(root, board, marked) {
  if (isBeside(root, board)) return;
  const { top, bottom } = extentOf(marked);
  const [above, below] = [top - 2 * NOTE_EDGE, innerHeight - bottom - 2 * NOTE_EDGE];
  const goesAbove = root.offsetHeight > below && above > below;
  root.classList.toggle("above", goesAbove);
  limitHeight(root, goesAbove ? above : below);
}
