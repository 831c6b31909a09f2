// A grid on the screen, for fingers, keys and screen readers. Play and the solver each have one.

const WRITING_KEYS = { 0: "0", o: "0", 1: "1", x: "1", backspace: EMPTY, delete: EMPTY };

/** Gives a square its look. `marks` are class names; `order` numbers a what-if's chain. */
function paintSquare(node, { held, marks, order = "" }) {
  node.className = ["square", ...marks].join(" ");
  node.dataset.held = held;
  node.dataset.order = order;
  node.textContent = glyph(held);
}

/** Colours are drawn by the style sheet. */
function glyph(held) {
  const isDrawn = chosenSymbols() === "colours" || symbolPictures();
  return held === EMPTY || isDrawn ? "" : chosenWords().name(held);
}

/** How each square looks in a view: { givens, cells, pencil, breaches, wrong, differs, step }. */
function looksOf({ givens, cells, pencil = "", breaches = [], wrong = [], differs = [], step }) {
  const looks = [...cells].map((held, square) => ({
    held,
    marks: [
      ...(givens[square] === EMPTY ? [] : ["given"]),
      ...(breaches[square]?.length ? ["broken"] : []),
    ],
  }));
  const mark = (name, squares = []) => squares.forEach((at) => looks[at].marks.push(name));
  mark("wrong", wrong);
  mark("differs", differs);
  mark("because", step?.because);
  mark("target", step?.fills.map((fill) => fill.square));
  step?.chain.forEach(({ square, symbol }, index) => {
    if (step.cells && cells[square] !== step.cells[square]) return; // written since
    Object.assign(looks[square], { held: symbol, order: index + 1 });
    mark("trial", [square]);
  });
  [...pencil].forEach((held, square) => {
    if (held === EMPTY || looks[square].held !== EMPTY) return;
    looks[square].held = held;
    mark("pencil", [square]);
  });
  return looks;
}

class Board {
  /** `hand` has tap(square) and write(square, symbol). */
  constructor(root, hand) {
    Object.assign(this, { root, hand, at: 0, squares: [] });
    root.addEventListener("click", ({ target }) => {
      const square = this.squares.indexOf(target);
      if (square < 0) return;
      this.focus(square, { preventScroll: true });
      hand.tap(square);
    });
    // A screen reader moves the focus by itself.
    root.addEventListener("focusin", ({ target }) => {
      if (this.squares.includes(target)) this.rest(this.squares.indexOf(target));
    });
    root.addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
  }

  build(shape) {
    const { width, height } = shape;
    const strip = (name, children, attributes = { "aria-hidden": true }) =>
      element("div", { class: name, ...attributes }, ...children);
    const numbers = (length) => range(length).map((n) => element("span", {}, n + 1));
    const tallies = (length) => range(length).map(() => element("span"));
    const square = () => element("div", { role: "gridcell", tabindex: -1 });
    this.squares = range(width * height).map(square);
    this.rulers = { row: numbers(height), column: numbers(width) };
    this.tallies = { row: tallies(height), column: tallies(width) };
    this.heads = [strip("tally-head row", []), strip("tally-head column", [])];
    const row = (r) =>
      strip("line", this.squares.slice(r * width, (r + 1) * width), { role: "row" });
    this.grid = strip("grid", range(height).map(row), {
      role: "grid",
      "aria-label": `${say("puzzle.name")}, ${say("puzzle.size", shape)}`,
      "aria-describedby": "keys",
    });
    const sides = ["row", "column"].flatMap((direction) => [
      strip(`ruler ${direction}`, this.rulers[direction]),
      strip(`tallies ${direction}`, this.tallies[direction]),
    ]);
    const style = `--columns: ${width}; --rows: ${height}`;
    this.signs = new SignLayer(this.hand.tapGap);
    const parts = [this.grid, this.signs.root, ...sides, ...this.heads];
    this.root.replaceChildren(strip("sheet", parts, { style }));
    Object.assign(this, { shape, at: 0, drawn: [] });
    this.rest(0);
  }

  draw(view) {
    const { counts, marking } = store.settings;
    const breaches = marking || view.marking ? kernel.breaches(this.shape, view.cells) : [];
    const words = chosenWords();
    const tallied = counts && this.tally(view.cells, words);
    this.root.classList.toggle("counting", counts);
    this.grid.setAttribute("aria-readonly", Boolean(view.locked));
    const looks = looksOf({ ...view, breaches });
    this.signs.draw(this.shape, looks);
    looks.forEach((look, square) => {
      const node = this.squares[square];
      const place = placeOf(square, this.shape);
      const held = view.cells[square];
      const lines = tallied ? [tallied.row[place.row - 1], tallied.column[place.column - 1]] : [];
      lines.unshift(...signsAround(this.shape, square));
      // Untouched squares are left alone: it is quicker, and a screen reader keeps its place.
      const state = [words.name("0"), look.held, look.order, look.marks, breaches[square], lines];
      if (this.drawn[square] === String(state)) return;
      this.drawn[square] = String(state);
      const told = [
        words.say("web.square.place", place),
        held === EMPTY ? words.say("web.square.empty") : words.name(held),
        ...look.marks
          .flatMap((mark) => (mark === "broken" ? breaches[square] : [mark]))
          .map((mark) => words.say(`web.square.${mark}`, { symbol: words.name(look.held) })),
        ...lines,
      ];
      node.setAttribute("aria-label", told.join(", "));
      paintSquare(node, look);
    });
    for (const [direction, numbers] of Object.entries(this.rulers)) {
      const named = view.step?.direction === direction && view.step.number;
      numbers.forEach((node, index) => node.classList.toggle("named", index + 1 === named));
    }
  }

  /** Writes the counts beside each line, and gives them in words too. */
  tally(cells, words) {
    const counted = { row: [], column: [] };
    [...cells].forEach((held, square) => {
      for (const [direction, number] of Object.entries(placeOf(square, this.shape))) {
        (counted[direction][number - 1] ??= { 0: 0, 1: 0, [EMPTY]: 0 })[held]++;
      }
    });
    const both = (draw) => ["0", "1"].map(draw);
    for (const head of this.heads) {
      head.replaceChildren(...both((held) => element("b", { "data-held": held }, glyph(held))));
    }
    const told = (direction) =>
      counted[direction].map((count, index) => {
        const figure = (symbol) => {
          const over = count[symbol] - kernel.quota(this.shape, direction, symbol);
          return element("b", { class: over > 0 ? "over" : over ? "" : "full" }, count[symbol]);
        };
        this.tallies[direction][index].replaceChildren(...both(figure));
        return words.say(`web.square.${direction}_counts`, { first: count[0], second: count[1] });
      });
    return { row: told("row"), column: told("column") };
  }

  /** Makes this the one square at which Tab stops. */
  rest(square) {
    this.squares[this.at].tabIndex = -1;
    this.squares[square].tabIndex = 0;
    this.at = square;
  }

  focus(square = this.at, options = {}) {
    this.rest(square);
    this.squares[square].focus(options);
  }

  /** Says whether the key was for the grid. */
  press({ key, ctrlKey, metaKey, altKey, shiftKey }) {
    const { width } = this.shape;
    const [at, last, column] = [this.at, this.squares.length - 1, this.at % width];
    const within = {
      ArrowLeft: column > 0 ? at - 1 : at,
      ArrowRight: column < width - 1 ? at + 1 : at,
      ArrowUp: at >= width ? at - width : at,
      ArrowDown: at + width <= last ? at + width : at,
      Home: at - column,
      End: at - column + width - 1,
      PageUp: column,
      PageDown: last - width + 1 + column,
    };
    const commanding = ctrlKey || metaKey || altKey;
    const moves = commanding ? (altKey ? {} : { Home: 0, End: last }) : within;
    const symbol = WRITING_KEYS[key.toLowerCase()];
    if (!commanding && this.hand.type?.(key, shiftKey)) return true;
    else if (key in moves) this.focus(moves[key]);
    else if (commanding) return false;
    else if (symbol) this.hand.write(at, symbol);
    else if (key === " " || key === "Enter") this.hand.tap(at);
    else return false;
    return true;
  }
}
