// Steps and rules in words. publisher/language/sentences.py is the model, and a test compares them.

function placeOf(square, { width }) {
  return { row: Math.floor(square / width) + 1, column: (square % width) + 1 };
}

function explain(step, shape, words, quote) {
  return new StepTeller(step, shape, words, quote).text();
}

/** The note that presents a step, in play and in the solver. */
function stepNote(step, shape, fillIn) {
  return {
    tone: "hint",
    title: say(`kinds.${step.kind}`),
    text: explain(step, shape, chosenWords(), markQuote),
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
  const signs = shape.signs ? ["signs"] : [];
  return ["three", hasOddSide(shape) ? odd : "even", ...signs, shape.rule3 ? "rule3" : "no_rule3"];
}
