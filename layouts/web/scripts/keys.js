// Keys that work wherever the focus is, so that nobody has to tab to the grid first.

/** The view on show, with the button that each letter presses, alone and with Ctrl. */
function keyTargets() {
  if (byId("solver").hidden) {
    return { view: play, letters: { h: "hint", p: "pencil" }, undo: "undo", redo: "redo" };
  }
  return { view: solver, letters: { h: "next-step" }, undo: "solver-undo", redo: "solver-redo" };
}

/**
 * Fields, and a text that scrolls, need keys for themselves.
 * @param {KeyboardEvent} event
 */
function isForField({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=radio], [role=status]")) return key.length > 1 || key === " ";
  return target.matches("textarea, select, input:not([type=checkbox])");
}

/**
 * A reader further down the page wants the arrows for scrolling.
 * @param {Board} board
 */
function isInSight({ root }) {
  const { top, bottom } = root.getBoundingClientRect();
  return bottom > Math.min(innerHeight, bottom - top) / 4 && top < innerHeight;
}

/**
 * Says whether the key was a command.
 * @param {KeyboardEvent} event
 */
function pressCommand({ key, ctrlKey, metaKey, shiftKey }) {
  const { view, letters, undo, redo } = keyTargets();
  const letter = key.toLowerCase();
  /** @type {Record<string, string | undefined>} */
  const buttons = ctrlKey || metaKey ? { z: shiftKey ? redo : undo, y: redo } : letters;
  const id = buttons[letter];
  if (id) byId(id).click();
  else if (ctrlKey || metaKey) return false;
  else if (letter === "f")
    view.note.root
      .querySelector("[data-action=fill_in], [data-action=erase]")
      ?.dispatchEvent(new MouseEvent("click"));
  else if (letter === "escape") view.note.root.classList.add("closed");
  else return false;

  const { board } = view;
  const isDue = (/** @type {HTMLElement} */ square) => square.matches(".target, .wrong");
  const cursor = letter === "h" ? board.squares.findIndex(isDue) : letter === "f" ? board.at : -1;
  if (board.squares[cursor]) board.focus(cursor, { preventScroll: true });
  return true;
}

/**
 * Hands the grid a key that was pressed elsewhere.
 * @param {KeyboardEvent} event
 */
function pressOnBoard(event) {
  const { board } = keyTargets().view;
  const pressesControl = (event.key === "Enter" || event.key === " ") && controlOf(event.target);
  if (pressesControl || !board.squares.length || !isInSight(board)) return false;
  const { at } = board;
  if (!board.press(event)) return false;
  if (board.at === at) board.focus(at, { preventScroll: true });
  return true;
}

/** @param {KeyboardEvent} event */
function pressAnywhere(event) {
  if (!event.key || event.defaultPrevented || event.altKey || isForField(event)) return;
  if (pressCommand(event) || pressOnBoard(event)) event.preventDefault();
}
