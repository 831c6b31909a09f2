// One puzzle in play: its squares, its clock and the help used. It knows nothing of the page.
// A puzzle is { name, spec, givens, solution, day }. While the search for a submitted puzzle's
// solution goes on, that solution still has empty squares.

const PENCILLED = { 0: "o", 1: "i", [EMPTY]: EMPTY };
const NEXT = { [EMPTY]: "0", 0: "1", 1: EMPTY };

const isOver = ({ state }) => state === "solved" || state === "shown";
const isHelped = ({ hints, checks, revealed }) => hints > 0 || checks > 0 || revealed;

function withFills(cells, fills) {
  const squares = [...cells];
  for (const { square, symbol } of fills) squares[square] = symbol;
  return squares.join("");
}

class Game {
  constructor(puzzle, saved) {
    Object.assign(this, { puzzle, shape: puzzle.spec.shape, hints: 0, checks: 0, revealed: false });
    Object.assign(this, { squares: puzzle.givens, state: "fresh", banked: 0, since: null });
    Object.assign(this, { past: [], future: [], told: [], seen: false });
    if (saved && this.fits(saved.squares)) {
      const { squares, state, ms, hints, checks, revealed } = saved;
      Object.assign(this, { squares, state, banked: ms, hints, checks, revealed });
      if (isOver(this) && !this.isSolved) this.state = "playing";
    }
  }

  fits(squares) {
    const { givens } = this.puzzle;
    const kept = (held, square) => held === EMPTY || held === squares[square];
    return squares.length === givens.length && [...givens].every(kept);
  }

  /** Help already used still counts, and so does the time. */
  restart() {
    this.jump(this.puzzle.givens);
    if (isOver(this)) this.state = "fresh";
    if (this.state === "paused") this.state = "playing";
  }

  jump(squares) {
    if (squares !== this.squares) this.past.push(this.squares);
    Object.assign(this, { squares, future: [] });
  }

  /** The squares written in ink, as the kernel takes them. */
  get cells() {
    return this.squares.replace(/[oi]/g, EMPTY);
  }

  get pencil() {
    return this.squares.replace(/./g, (held) => ({ o: "0", i: "1" })[held] ?? EMPTY);
  }

  get empties() {
    return this.cells.split(EMPTY).length - 1;
  }

  get isSolved() {
    return !this.empties && !kernel.breaches(this.shape, this.cells).flat().length;
  }

  get isOpen() {
    return this.state === "fresh" || this.state === "playing";
  }

  get canTravel() {
    return this.isOpen || this.state === "shown";
  }

  get knowsSolution() {
    return !this.puzzle.solution.includes(EMPTY);
  }

  /** Where the solution is not known yet, only a broken rule shows a mistake. */
  get mistakes() {
    const { cells, puzzle } = this;
    const written = range(cells.length).filter((at) => cells[at] !== puzzle.givens[at]);
    const wrong = written.filter((at) => puzzle.solution[at] === OTHER[cells[at]]);
    if (wrong.length) return wrong;
    const breaches = kernel.breaches(this.shape, cells);
    return written.filter((at) => breaches[at].length);
  }

  get ms() {
    return Math.round(this.banked + (this.since === null ? 0 : performance.now() - this.since));
  }

  get effort() {
    return { ms: this.ms, hints: this.hints, checks: this.checks, revealed: this.revealed };
  }

  get record() {
    return { squares: this.squares, state: this.state, ...this.effort };
  }

  /** The clock runs while the game is being played and someone can see it. */
  setClock(watched) {
    this.banked = this.ms;
    this.since = watched && this.state === "playing" ? performance.now() : null;
  }

  /** One move. Says whether it changed anything. A pencil does not write over ink. */
  write(fills, inPencil = false) {
    const { cells, puzzle } = this;
    const allowed = fills
      .filter(({ square }) => (inPencil ? cells : puzzle.givens)[square] === EMPTY)
      .map(({ square, symbol }) => ({ square, symbol: inPencil ? PENCILLED[symbol] : symbol }));
    const squares = withFills(this.squares, allowed);
    if (!this.isOpen || squares === this.squares) return false;
    this.jump(squares);
    this.revealed ||= this.seen;
    this.state = this.isSolved ? "solved" : "playing";
    return true;
  }

  cycle(square, inPencil) {
    const symbol = NEXT[(inPencil ? this.pencil : this.cells)[square]];
    return this.write([{ square, symbol }], inPencil);
  }

  undo() {
    return this.travel(this.past, this.future);
  }

  redo() {
    return this.travel(this.future, this.past);
  }

  travel(from, to) {
    if (!this.canTravel || !from.length) return false;
    to.push(this.squares);
    this.squares = from.pop();
    this.state = !this.isSolved ? "playing" : this.revealed ? "shown" : "solved";
    return true;
  }

  reveal() {
    this.jump(this.puzzle.solution);
    Object.assign(this, { state: "shown", revealed: true });
  }
}
