// The solver's memory of a copied grid: for Undo, for another size, and for the next visit.

const SOLVER_TRAIL = "solve";

/** The solver's earlier and later states, each as its link. */
class SolverHistory {
  /** @type {Trail} */
  trail = { now: "", past: [], future: [], told: [] };
  /**
   * Givens and signs that a smaller size has cut off, by their place.
   * @type {Map<string, string>}
   */
  cutOff = new Map();

  /** Takes up the trail of an earlier visit, and gives the grid at which it ended, if any. */
  resume() {
    const stored = journal.load().trails.get(SOLVER_TRAIL);
    const links = stored ? [stored.now, ...stored.past, ...stored.future] : [];
    if (stored && links.every((link) => readLink(link).solve)) this.trail = stored;
    this.cutOff.clear();
    return readLink(this.trail.now).solve;
  }

  /** @param {string} link */
  record(link) {
    const { now, past } = this.trail;
    if (link !== now)
      this.keep({ now: link, past: now ? [...past, now] : [], future: [], told: [] });
    enable(byId("solver-undo"), this.trail.past.length);
    enable(byId("solver-redo"), this.trail.future.length);
  }

  /** @param {Trail} trail */
  keep(trail) {
    this.trail = trail;
    journal.change(() => journal.setTrail(SOLVER_TRAIL, trail));
  }

  /** @param {"past" | "future"} from @param {"past" | "future"} to */
  travel(from, to) {
    const { trail } = this;
    const link = trail[from].pop();
    const state = link && readLink(link).solve;
    if (!state) return;
    trail[to].push(trail.now);
    this.keep({ ...trail, now: link });
    solver.set(state.shape, state.givens, state.cells);
  }

  /**
   * The givens and signs at another size. Those that do not fit come back with the room for them.
   * @param {Shape} from @param {string} givens @param {Shape} to @returns {[Shape, string]}
   */
  resized(from, givens, to) {
    const place = (/** @type {number} */ square, /** @type {Shape} */ shape) =>
      Object.values(placeOf(square, shape)).join();
    const gapPlace = (/** @type {number} */ gap, /** @type {Shape} */ shape) =>
      `${place(gap >> 1, shape)},${gap & 1}`;
    [...givens].forEach((held, square) => this.cutOff.set(place(square, from), held));
    for (const gap of from.signs ? gapsOf(from) : [])
      this.cutOff.set(gapPlace(gap, from), markAt(from, gap));

    const squares = range(to.width * to.height).map((at) => this.cutOff.get(place(at, to)) ?? EMPTY);
    /** @type {[number, string][]} */
    const marks = gapsOf(to).map((gap) => [gap, this.cutOff.get(gapPlace(gap, to)) ?? ""]);
    return [to.signs ? withMarks(to, marks) : to, squares.join("")];
  }
}
