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
 * The texts of the resting notes that have been brought to the screen.
 * @type {Set<string>}
 */
const newsTold = new Set();

/**
 * What a game's note says when no hint or check is showing, and the grid is not full.
 * It is pinned the first time only. After that a frame, which has no room for it, leaves it out.
 * @param {Game | null} game @param {Note} note @returns {Message | null}
 */
function restingNote(game, note) {
  if (!game?.outdated) newsTold.delete(newDayText());
  if (!game || !(game.outdated || store.unsaved)) return null;
  const message = game.outdated
    ? { tone: "hint", text: newDayText(), actions: newDayActions(game) }
    : { text: say("web.unsaved") };
  const pinned = !newsTold.has(message.text);
  newsTold.add(message.text);
  return EMBEDDED && !pinned && note.text !== message.text ? null : { ...message, pinned };
}

function newDayText() {
  return say(SITE.series ? "web.series.new_day" : "web.new_day");
}

/** @param {Game} game @returns {Record<string, () => void>} */
function newDayActions(game) {
  return game.outdated ? { open_today: () => goToGame("") } : {};
}
