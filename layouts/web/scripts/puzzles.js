// Opens the puzzle that a link names, and heads it.

const SUBMITTED_SECONDS = 300; // the game is open meanwhile

/** The nearest kind that can be generated. Trial and error never is. */
function likeSpec(spec) {
  const like = { ...spec, level: spec.level === "search" ? "expert" : spec.level };
  const withRule3 = { ...like, shape: { ...like.shape, rule3: true } }; // hard rests on it
  return [like, withRule3].find((other) => kernel.canMake(other)) ?? chosenSpec();
}

function usualSpec(side, level) {
  return specOf({ ...usualShape(side), ...(level === "hard" && { rule3: true }) }, level);
}

function chosenSpec() {
  const { side, level } = store.settings;
  return usualSpec(side, level);
}

/** False if no puzzle has the id. */
async function openId({ spec, number, name }, signal) {
  const puzzle = { spec, name, day: dayOf(name, spec.shape.width) };
  head(puzzle);
  const made = await work("make", { spec, number }, signal);
  if (made) play.open(asListed({ ...puzzle, ...made, spec: { ...spec, shape: made.shape } }));
  return Boolean(made);
}

/** False if the grid is no puzzle. One that is slow to solve is played while the search goes on. */
async function openSubmitted({ shape, givens, name }, signal) {
  let puzzle = null;
  const printed = printedAs(name);
  if (printed.listing) head({ spec: specOf(shape, printed.listing.level), name, ...printed });
  const learn = ({ level = "search", reached = givens, solutions: [solution = reached] }) => {
    if (puzzle) return Object.assign(puzzle, { solution }), play.draw();
    const spec = specOf(shape, printed.listing?.level ?? level);
    puzzle = { spec, name, givens, solution, ...printed };
    head(puzzle);
    play.open(puzzle);
  };
  const decision = await decide(shape, givens, SUBMITTED_SECONDS, signal, learn);
  const sound = decision.verdict === "unique" || decision.verdict === "undecided";
  if (sound) learn(decision);
  return sound;
}

/** Shows all that depends on which puzzle it is, short of its squares. */
function head(puzzle) {
  const { spec, name, day } = puzzle;
  const { shape, level } = spec;
  const isToday = SITE.series ? isInNewestIssue(puzzle) : day === today();
  const title = puzzleTitle(puzzle) ?? puzzleKind(puzzle);
  const origin = name.startsWith("play-") ? say("web.submitted") : name;
  byId("play-title").textContent = title;
  byId("play-about").replaceChildren(...inPieces(day ? puzzleDetails(puzzle) : origin));
  showPlace(isToday ? "today" : "new", title);
  announce(day ? `${title}, ${kindText(spec)}` : title);
  byId("levels").hidden = byId("another").hidden = isToday;
  for (const button of byId("sides").children) {
    const side = Number(button.value);
    button.setAttribute("aria-pressed", shape.width === side && shape.height === side);
    button.onclick = () => {
      if (shape.width === side && shape.height === side) return;
      store.choose({ side });
      if (isToday) visit("");
      else visitNew(likeSpec(specOf(usualShape(side, Boolean(shape.signs)), level)));
    };
  }
  for (const button of byId("levels").children) {
    button.setAttribute("aria-pressed", button.value === level);
    button.onclick = () => {
      if (button.value === level) return;
      store.choose({ level: button.value });
      const rule3 = shape.rule3 && !(shape.signs && level === "hard");
      visitNew(likeSpec({ ...spec, shape: { ...shape, rule3 }, level: button.value }));
    };
  }
  byId("another").onclick = () => visitNew(likeSpec(spec));
  takeSymbolsOf(puzzle);
  drawSettings();
  drawChoices(puzzle);
  drawLesson(shape);
  drawResults(name);
}

/** Today's page keeps its plain address, which is the one to bookmark. A game begun there is
 * noted in the history instead, so that it survives a reload after midnight. */
function holdToday(game) {
  const held = game.state === "solved" ? null : game.puzzle.name;
  if (!location.hash && held !== (history.state?.held ?? null)) rewriteAddress("", { held });
}
