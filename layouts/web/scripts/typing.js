// Copying a grid into the solver: typing it row by row as a text, and setting its signs.

/** @type {Record<string, string | undefined>} */
const TYPED = { 0: "0", o: "0", 1: "1", x: "1", ...Object.fromEntries([..."._-?*"].map(asBlank)) };
/** @type {Record<string, Side | undefined>} */
const ARROWS = { ArrowLeft: "left", ArrowRight: "right", ArrowUp: "above", ArrowDown: "below" };
/** @type {Record<string, string>} */
const NEXT_MARK = { "": "=", "=": "×", "×": "" };

/** @param {string} key */
function asBlank(key) {
  return [key, EMPTY];
}

class Typist {
  /** The grid as it was once its last square was typed. The cursor cannot move on from there. */
  ended = "";
  /** The key that last wrote a 1. */
  oneKey = "";
  /**
   * The digits typed so far into the width or the height. Null once the size has been chosen.
   * @type {string | null}
   */
  sizeDigits = null;

  constructor() {
    for (const type of ["pointerdown", "focusin"])
      byId("solver-board").addEventListener(type, () => (this.ended = ""));
    for (const menu of byId("shape").querySelectorAll("select")) {
      menu.addEventListener("keydown", (event) => this.pressInMenu(event, menu));
      menu.addEventListener("keyup", ({ key }) => key === "Tab" && (this.sizeDigits = ""));
      for (const type of ["pointerdown", "input", "blur"])
        menu.addEventListener(type, () => (this.sizeDigits = null));
    }
    for (const side of /** @type {const} */ (["right", "below"]))
      onTap(byId(`sign-${side}`), () => this.signBeside(side));
  }

  /**
   * Says whether the key was one for copying.
   * @param {string} key @param {boolean} withShift
   */
  press(key, withShift) {
    const { board, cells, shape } = solver;
    const { at } = board;
    const isAtEnd = this.ended === solver.givens && at === cells.length - 1;
    const [symbol, side] = [TYPED[key.toLowerCase()], withShift && ARROWS[key]];
    if (side) this.signBeside(side);
    else if (MARKS.includes(key)) this.signBeside("left", key === "×" ? key : undefined);
    else if (symbol && isAtEnd) tellInSolver("past_end");
    else if (symbol) this.write(key.toLowerCase(), symbol);
    else if (key === "Enter") {
      // At a row's start the cursor has just come there by itself.
      const next = at - (at % shape.width) + shape.width;
      if (at % shape.width && next < cells.length) board.focus(next);
    } else if (key === "Backspace" && !isAtEnd && cells[at] === EMPTY && at > 0) {
      solver.type(at - 1, EMPTY);
      board.focus(at - 1);
    } else {
      if (key === "Backspace") this.ended = "";
      return key === " "; // it only sets squares apart
    }
    return true;
  }

  /** @param {string} key @param {string} symbol */
  write(key, symbol) {
    const { board, cells } = solver;
    const { at } = board;
    solver.type(at, symbol);
    board.focus(Math.min(at + 1, cells.length - 1));
    if (at === cells.length - 1) this.ended = solver.givens;
    if (symbol !== "1") return;
    if (this.oneKey && this.oneKey !== key) tellInSolver("x_is_one"); // x may be meant as a blank
    this.oneKey = key;
  }

  /**
   * A menu would take 0 and 1 for the start of another size. They go to the grid instead,
   * unless the menu was reached by Tab and they can still be part of a size.
   * @param {KeyboardEvent} event @param {HTMLSelectElement} menu
   */
  pressInMenu(event, menu) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const digits = `${this.sizeDigits}${key}`;
    if (menu.id !== "odd" && /^[1-9]\d?$/.test(digits) && Number(digits) <= MAX_SIDE) {
      if (Number(digits) >= MIN_SIDE) menu.value = digits;
      this.sizeDigits = digits;
      solver.reshape();
    } else if (TYPED[key.toLowerCase()]) {
      if (this.sizeDigits === "1") this.press("1", false); // it began no size after all
      this.press(key, false);
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Side} side @param {string} [mark] */
  signBeside(side, mark) {
    const gap = gapBeside(solver.shape, solver.board.at, side);
    if (gap === null) return tellInSolver("no_gap");
    setSign(gap, mark);
    announce(signInWords(markAt(solver.shape, gap), side));
  }
}

/**
 * Without a mark, the gap gets the next of =, × and none. A grid's first sign makes it a puzzle
 * with signs, which has no rule 3 unless that is ticked again.
 * @param {number} gap @param {string} [mark]
 */
function setSign(gap, mark = NEXT_MARK[markAt(solver.shape, gap)]) {
  const { shape, givens, cells } = solver;
  /** @type {[number, string][]} */
  const marks = gapsOf(shape).map((each) => [each, each === gap ? mark : markAt(shape, each)]);
  solver.set(withMarks(shape.signs ? shape : { ...shape, rule3: false }, marks), givens);
  if (cells !== givens) tellInSolver("steps_gone");
}

/** @param {string} key */
function tellInSolver(key) {
  solver.note.show({ text: say(`web.solver.${key}`), pinned: true });
}
