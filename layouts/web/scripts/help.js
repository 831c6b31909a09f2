// What the playing view says: a hint, the outcome of a check, and the result.

/** The marks for the grid and the note beside it. A mistake comes before any step. */
function hintFor(game, fillIn) {
  const { shape, cells, puzzle } = game;
  const square = (at) => say("lines.square", placeOf(at, shape));
  const [mistake] = game.mistakes;
  if (mistake !== undefined) {
    const key = puzzle.solution[mistake] === OTHER[cells[mistake]] ? "mistake" : "breach";
    const text = say(`web.${key}`, { square: square(mistake) });
    const actions = { erase: () => fillIn([{ square: mistake, symbol: EMPTY }]) };
    const note = { tone: "fault", title: say("web.mistake_title"), text, actions };
    return { marks: { wrong: [mistake] }, note };
  }
  const step = kernel.nextStep(shape, cells);
  if (step) return { marks: { step }, note: stepNote(step, shape, () => fillIn(step.fills)) };

  // Only a submitted puzzle gets here.
  const at = range(cells.length).find((n) => cells[n] === EMPTY && puzzle.solution[n] !== EMPTY);
  if (at === undefined) return { note: { text: say("web.no_hint") } };
  const fills = [{ square: at, symbol: puzzle.solution[at] }];
  const note = {
    tone: "hint",
    title: say("levels.search"),
    text: say("web.trial", { right: chosenWords().one(fills[0].symbol), square: square(at) }),
    key: ["target"],
    actions: { fill_in: () => fillIn(fills) },
  };
  return { marks: { step: { fills, because: [], chain: [] } }, note };
}

function checkNote(game) {
  const count = game.mistakes.length;
  if (count) return { tone: "fault", text: say("web.wrong", { count }) };
  return { tone: "good", text: say(game.knowsSolution ? "web.all_right" : "web.none_seen") };
}

function shownNote(game) {
  return { text: say("web.shown"), actions: newDayActions(game), pinned: Boolean(game.outdated) };
}

function solvedNote(game, isBest, note) {
  const { puzzle, effort } = game;
  const result = { time: timeText(effort.ms), help: helpText(effort) };
  const named = [SITE.title, puzzleTitle(puzzle), puzzleKind(puzzle)];
  const line = say("web.result_line", {
    ...result,
    puzzle: named.filter(Boolean).join(" · "),
    link: `${publicAddress()}#${puzzle.listing ? `no-${puzzle.listing.number}` : puzzle.name}`,
  });
  const copy = async () => {
    const button = note.actions.firstChild;
    try {
      await navigator.clipboard.writeText(line);
      button.textContent = say("web.copied");
      announce(say("web.copied"));
    } catch {
      // A page on plain http has no clipboard, so hand the line over ready to copy.
      const field = element("input", { readonly: "", value: line, "aria-label": say("web.copy") });
      note.key.replaceChildren(field);
      field.select();
      if (document.execCommand("copy")) button.textContent = say("web.copied");
    }
  };
  const another = () => {
    visitNew(likeSpec(puzzle.spec));
    scrollToGame();
    byId("another").focus(); // the button that was pressed is gone
  };
  const remark = store.unsaved ? say("web.unsaved") : isBest ? say("web.new_best") : "";
  return {
    tone: "solved",
    pinned: Boolean(game.outdated),
    title: say("web.solved"),
    text: `${say("web.result", result)} ${remark}`.trim(),
    actions: { copy, ...(!EMBEDDED && !puzzle.sheet && { another }), ...newDayActions(game) },
  };
}
