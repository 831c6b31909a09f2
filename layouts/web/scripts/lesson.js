// The rules of the puzzle on show, and a small picture of each step.

const EXAMPLE_WIDTH = 6;

// The cells, with "o" and "i" for the 0s and 1s that the step writes; the squares that it rests
// on, where not all; and a what-if's chain as square and symbol.
const EXAMPLES = {
  sign: { cells: "1i..0i", signs: [0, 17] },
  pair: { cells: ".i00i." },
  gap: { cells: ".1o1.." },
  count: { cells: "0i0i10", because: [0, 2, 5] },
  line: { cells: "001..i" },
  rule3: { cells: "101001" + "10oi01" },
  "what-if": {
    cells: ".o1..." + ".1.0.." + "0...1.",
    chain: [[1, "1"], [3, "0"], [13, "0"], [15, "1"], [14, "1"]],
  },
};

function examplePicture({ cells, because, chain = [], signs }) {
  const where = (pattern) => [...cells.matchAll(pattern)].map((match) => match.index);
  const looks = looksOf({
    givens: cells.replace(/[oi]/g, EMPTY),
    cells: cells.replaceAll("o", "0").replaceAll("i", "1"),
    step: {
      because: because ?? where(/[01]/g),
      fills: where(/[oi]/g).map((square) => ({ square })),
      chain: chain.map(([square, symbol]) => ({ square, symbol })),
    },
  });
  const squares = looks.map(() => element("div"));
  squares.forEach((node, square) => paintSquare(node, looks[square]));
  const line = () => element("div", { class: "line" }, ...squares.splice(0, EXAMPLE_WIDTH));
  const shape = { width: EXAMPLE_WIDTH, height: cells.length / EXAMPLE_WIDTH, signs };
  const layer = new SignLayer();
  layer.draw(shape, looks);
  return element("div", { class: "grid" }, ...range(shape.height).map(line), layer.root);
}

let taughtShape = null;

function drawLesson(shape = taughtShape) {
  if (!(taughtShape = shape)) return;
  const keys = ruleKeys(shape);
  byId("task").textContent = say("rules.task");
  byId("rules").replaceChildren(...keys.map((key) => element("li", {}, say(`rules.${key}`))));
  // A player who knows the usual rules will not scroll down to read them.
  const rule3 = shape.signs ? "rule3" : "no_rule3";
  const unusual = keys.filter((key) => ["extra-one", "either", "signs", rule3].includes(key));
  byId("unusual").textContent = unusual.map((key) => say(`short_rules.${key}`)).join(" ");
  byId("invitation").textContent = say("web.invitation");
  byId("reminder").textContent = keys.map((key) => say(`short_rules.${key}`)).join(" ");
  for (const [kind, example] of Object.entries(EXAMPLES)) {
    byId(`example-${kind}`).replaceChildren(examplePicture(example));
  }
  byId("example-rule3").parentElement.hidden = !shape.rule3;
  byId("example-sign").parentElement.hidden = !shape.signs;
  byId("technique-line").textContent = say(`techniques.${shape.signs ? "line_signs" : "line"}`);
}
