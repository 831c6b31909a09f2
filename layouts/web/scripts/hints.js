// A hint that stays until its squares are filled, and is counted once.

class StandingHint {
  /** @param {Game} game @param {(fills: Fill[]) => void} fillIn */
  constructor({ shape, cells, puzzle, mistakes }, fillIn) {
    this.position = { shape, cells, puzzle, mistakes };
    this.fillIn = fillIn;
    this.marks = hintFor(this.position, fillIn).marks;
  }

  /** In the symbols that are chosen now. */
  get note() {
    return { ...hintFor(this.position, this.fillIn).note, pinned: true };
  }

  /**
   * A tap passes through the wrong symbol, so only the right one fills a square.
   * @param {Game} game
   */
  holdsIn({ cells }) {
    const unchanged = (/** @type {number} */ square) =>
      cells[square] === this.position.cells[square];
    const { step, wrong } = this.marks ?? {};
    if (!step) return Boolean(wrong?.every(unchanged));
    const reasons = step.because.filter((square) => this.position.cells[square] !== EMPTY);
    return (
      reasons.every(unchanged) && step.fills.some((fill) => cells[fill.square] !== fill.symbol)
    );
  }

  /**
   * Whether a request for a hint should get this one again. A mistake comes first.
   * @param {Game} game
   */
  answers(game) {
    return this.holdsIn(game) && (Boolean(this.marks?.wrong) || !game.mistakes.length);
  }

  /**
   * Counts it, unless all that it gives away was given away before.
   * @param {Game} game
   */
  countIn(game) {
    const { step, wrong = [] } = this.marks ?? {};
    const facts = step
      ? step.fills.map(({ square, symbol }) => `${square}=${symbol}`)
      : wrong.map((square) => `${square}!${this.position.cells[square]}`);
    const news = facts.filter((fact) => !game.told.includes(fact));
    if (news.length) game.hints++;
    game.told.push(...news);
  }
}

/**
 * What a game's note says when no hint or check is showing, and the grid is not full.
 * @param {Game | null} game @returns {Message | null}
 */
function restingNote(game) {
  if (!game || EMBEDDED) return null; // in a small frame it would cover the buttons
  if (game.outdated) return { tone: "hint", text: newDayText(), actions: newDayActions(game) };
  return store.unsaved ? { text: say("web.unsaved") } : null;
}

function newDayText() {
  return say(SITE.series ? "web.series.new_day" : "web.new_day");
}

/** @param {Game} game @returns {Record<string, () => void>} */
function newDayActions(game) {
  return game.outdated ? { open_today: () => visit("") } : {};
}
