// What the browser prints: pages of puzzles, then pages of answers. Measures are in millimetres.

const PAGE = { width: 180, height: 212 }; // under the heading, on both A4 and Letter
const GUTTER = 10;
const CAPTION = 11;
const ARRANGEMENTS = [[2, 3], [2, 2], [1, 2], [1, 1]]; // across and down, the densest first
const CELL = { puzzles: { least: 6, most: 15 }, answers: { least: 3.5, most: 8 } };
const PRINT_TRIES = 40; // a small kind may have too few puzzles

/** The densest page whose squares are large enough, and no emptier than it need be. */
function arrangement({ width, height }, count, { least, most }) {
  const options = ARRANGEMENTS.filter(([across, down]) => across * down <= count).map(
    ([across, down]) => {
      const wide = (PAGE.width - GUTTER * (across - 1)) / across - 1;
      const tall = (PAGE.height - GUTTER * (down - 1)) / down - CAPTION;
      return { across, each: across * down, cell: Math.min(wide / width, tall / height, most) };
    },
  );
  return options.find(({ cell }) => cell >= least) ?? options.at(-1);
}

/** Drawn, because browsers leave out backgrounds when they print. */
function paperGrid(shape, givens, cells, cell, words) {
  const { width, height } = shape;
  const size = { width: `${width * cell}mm`, height: `${height * cell}mm` };
  const svg = element("svg", { viewBox: `0 0 ${width} ${height}`, ...size });
  [...cells].forEach((held, square) => {
    if (held === EMPTY) return;
    const { row, column } = placeOf(square, shape);
    const given = givens[square] !== EMPTY;
    const tint = { x: column - 1, y: row - 1, width: 1, height: 1 };
    if (given && cells !== givens) svg.append(element("rect", tint));
    if (symbolPictures()) return svg.append(paperPicture(held, row, column));
    // Type is set large and scaled down, as browsers round small sizes.
    const transform = `translate(${column - 0.5} ${row - 0.5}) scale(0.01)`;
    const type = { transform, y: 24, class: given ? "given" : "" };
    svg.append(element("text", type, words.name(held)));
  });
  const lines = [
    ...range(width - 1).map((n) => `M${n + 1} 0V${height}`),
    ...range(height - 1).map((n) => `M0 ${n + 1}H${width}`),
  ];
  const stroke = (d, points) => element("path", { d, "stroke-width": (points * 25.4) / 72 / cell });
  svg.append(stroke(lines.join(""), 0.75), stroke(`M0 0H${width}V${height}H0Z`, 2), ...paperSigns(shape));
  return svg;
}

/** `puzzles` are of one shape, each with { givens, solution, title, about }. */
function layPaper(shape, puzzles, answersKey = "puzzle.answers") {
  const words = new Words(chosenSymbols() === "colours" ? "digits" : chosenSymbols());
  const rules = ["task", ...ruleKeys(shape)].map((key) => words.say(`short_rules.${key}`));
  const pages = (part, entries, lead) => {
    if (!entries.length) return [];
    const { across, each, cell } = arrangement(shape, entries.length, CELL[part]);
    const figure = ({ givens, solution, title, about, shape: own = shape }) =>
      element(
        "figure",
        {},
        element("figcaption", {}, element("b", {}, title), element("span", {}, about)),
        paperGrid(own, givens, part === "answers" ? solution : givens, cell, words),
      );
    const style = `--across: ${across}; --wide: ${shape.width * cell}mm`;
    return range(Math.ceil(entries.length / each)).map((page) =>
      element(
        "section",
        { class: part },
        element("header", {}, element("b", {}, SITE.title), element("p", {}, lead)),
        element("div", { style }, ...entries.slice(page * each, (page + 1) * each).map(figure)),
      ),
    );
  };
  const answered = puzzles.filter(({ solution }) => !solution.includes(EMPTY));
  for (const { solution } of answered) journal.markWorkedOut(shape, solution);
  byId("paper").replaceChildren(
    ...pages("puzzles", puzzles, rules.join(" ")),
    ...pages("answers", answered, words.say(answersKey)),
  );
}

class Paper {
  constructor() {
    this.making = new Latest();
    this.batch = null;
    onTap(byId("print-this"), () => {
      this.close();
      print();
    });
    for (const button of byId("print-new").children) {
      onTap(button, () => this.printNew(Number(button.value)));
    }
    // The browser's own Print command comes this way too.
    addEventListener("beforeprint", () => this.lay());
    addEventListener("afterprint", () => (this.printed = true));
    // Phones lay the pages out again after "afterprint", so a batch lasts until the next touch.
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, () => this.printed && (this.batch = null));
    }
  }

  close() {
    this.making.end();
    this.batch = null;
    byId("print-status").textContent = "";
  }

  lay() {
    if (this.batch) return layPaper(...this.batch);
    if (!byId("solver").hidden) {
      const { shape, givens, marks } = solver;
      const about = say("puzzle.size", shape);
      const entry = { givens, solution: marks.cells ?? EMPTY, title: say("puzzle.name"), about };
      const doubts = { multiple: "web.print.one_of_several", undecided: "web.print.maybe_several" };
      return layPaper(shape, [entry], doubts[marks.verdict]);
    }
    if (!play.game) return byId("paper").replaceChildren(say("web.print.not_ready"));
    const { puzzle, shape } = play.game;
    const [title, about] = ["play-title", "play-about"].map((id) => byId(id).textContent);
    const solution = printsAnswer(play.game) ? puzzle.solution : EMPTY;
    layPaper(shape, [{ ...puzzle, solution, title, about }]);
  }

  async printNew(count) {
    const spec = play.game ? likeSpec(play.game.puzzle.spec) : chosenSpec();
    const signal = this.making.begin();
    const made = new Map(); // by solution, so that no two share one
    byId("print-status").textContent = say("web.print.making");
    for (let tries = 0; made.size < count && tries < PRINT_TRIES; tries++) {
      const { number, name } = readId(freshId(spec)).id;
      const puzzle = await work("make", { spec, number }, signal);
      if (puzzle) made.set(puzzle.solution, { ...puzzle, about: name });
    }
    byId("print-status").textContent = made.size < count ? say("web.print.too_few") : "";
    if (made.size < count) return;
    const numbered = (puzzle, index) => ({
      ...puzzle,
      title: `${say("puzzle.numbered", { number: index + 1 })} · ${say(`levels.${spec.level}`)}`,
    });
    Object.assign(this, { batch: [spec.shape, [...made.values()].map(numbered)], printed: false });
    print();
  }
}
