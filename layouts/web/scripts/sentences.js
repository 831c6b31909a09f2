// Steps and rules in words. publisher/language/sentences.py is the model, and a test compares them.

const LONGEST_CHAIN_TOLD = 4; // a longer one is summed up, and left to the grid

function placeOf(square, { width }) {
  return { row: Math.floor(square / width) + 1, column: (square % width) + 1 };
}

function explain(step, shape, words) {
  const { direction, kind } = step;
  const across = direction === "row" ? "column" : "row";
  const lines = (which, numbers, joint = "and") =>
    words.say(`lines.${which}`, {
      count: joint === "and" ? numbers.length : 1,
      numbers: words.series(numbers, joint),
    });
  const places = (fills) => lines(across, fills.map((fill) => placeOf(fill.square, shape)[across]));
  const square = (fill) => words.say("lines.square", placeOf(fill.square, shape));

  const [first, ...rest] = step.fills;
  const values = {
    line: lines(direction, [step.number]),
    square: square(first),
    places: places(step.fills),
    right: words.one(first.symbol),
    wrong: words.one(OTHER[first.symbol]),
    these: words.many(step.symbol),
    others: words.many(OTHER[step.symbol]),
    quota: kernel.quota(shape, direction, step.symbol),
    twins: step.twins.length ? lines(direction, step.twins, "or") : "",
  };
  const told = [];
  const tell = (key, these = values) => told.push(capital(words.say(`steps.${key}`, these)));
  if (kind === "what-if") {
    const link = (fill) =>
      words.say("steps.link", { symbol: words.one(fill.symbol), square: square(fill) });
    const chain = step.chain.slice(1).map(link);
    tell("suppose");
    if (chain.length > LONGEST_CHAIN_TOLD) tell("long_chain", { count: chain.length });
    else if (chain.length) tell("chain", { links: chain.join(words.say("steps.then")) });
    tell(`broken.${step.broken}`);
    tell("so");
  } else {
    tell(kind);
    for (const symbol of kind === "line" || kind === "rule3" ? "01" : "") {
      const also = rest.filter((fill) => fill.symbol === symbol);
      if (also.length) tell("also", { right: words.one(symbol), places: places(also) });
    }
  }
  return told.join(" ");
}

/** The note that presents a step, in play and in the solver. */
function stepNote(step, shape, fillIn) {
  return {
    tone: "hint",
    title: say(`kinds.${step.kind}`),
    text: explain(step, shape, chosenWords()),
    key: ["because", "target", ...(step.chain.length > 1 ? ["trial"] : [])],
    actions: { fill_in: fillIn },
  };
}

function hasOddSide({ width, height }) {
  return width % 2 === 1 || height % 2 === 1;
}

/** Which wording of each of the three rules fits a shape. */
function ruleKeys(shape) {
  const odd = shape.either ? "either" : "extra-one";
  return ["three", hasOddSide(shape) ? odd : "even", shape.rule3 ? "rule3" : "no_rule3"];
}
