// What the solver says of a grid that has no solution: often, that it was set without rule 3.

async function explainNoSolution() {
  const { shape, givens, note } = solver;
  const message = solver.noSolution();
  const loose = { ...shape, rule3: false };
  if (!shape.rule3 || kernel.whyImpossible(loose)) return note.reveal(message);

  note.reveal({ text: say("web.solver.thinking") });
  const { verdict, solutions } = await decide(
    loose,
    givens,
    SOLVER_SECONDS,
    solver.thinking.begin(),
  );
  if (verdict === "none") return note.reveal(message);
  const advice = say(`web.solver.${solutions.length ? "without_rule3" : "maybe_without_rule3"}`);
  const actions = { drop_rule3: () => solver.set(loose, givens) };
  note.reveal({ ...message, text: `${message.text} ${advice}`, actions });
}

/** Steps also run out in a grid that has no solution, though no rule is broken yet. */
async function checkDeadEnd() {
  const { shape, givens, thinking } = solver;
  const { verdict } = await decide(shape, givens, SOLVER_SECONDS, thinking.begin());
  if (verdict === "none") await explainNoSolution();
}

/**
 * Where a given may be mistyped, so may a sign.
 * @param {string} text
 */
function withSignAdvice(text) {
  return solver.shape.signs ? `${text} ${say("web.solver.check_signs")}` : text;
}
