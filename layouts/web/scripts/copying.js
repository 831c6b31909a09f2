// Copying a grid into the solver: typing row by row, and taking back what was done.

const SOLVER_TRAIL = "solve";
/** @type {Record<string, string | undefined>} */
const TYPED = { 0: "0", o: "0", 1: "1", x: "1", ".": EMPTY, "-": EMPTY, _: EMPTY };

/** The solver's earlier and later states, each as its link. */
class SolverHistory {
  /** @type {Trail} */
  trail = { now: "", past: [], future: [], told: [] };
  /**
   * Givens that a smaller size has cut off, by "row,column".
   * @type {Map<string, string>}
   */
  cutOff = new Map();

  /**
   * A link that is opened, or a reload, takes up the trail that led there.
   * @param {string} link
   */
  begin(link) {
    if (link === this.trail.now) return;
    const stored = journal.trailTo(SOLVER_TRAIL, link);
    const isSound = [...stored.past, ...stored.future].every((each) => readLink(each).solve);
    if (!this.trail.now && isSound) this.trail = stored;
    this.cutOff.clear();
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
   * The givens at another size. Those that do not fit come back with the room for them.
   * @param {Shape} from @param {string} givens @param {Shape} to
   */
  resized(from, givens, to) {
    const place = (/** @type {number} */ square, /** @type {Shape} */ shape) =>
      Object.values(placeOf(square, shape)).join();
    [...givens].forEach((held, square) => this.cutOff.set(place(square, from), held));
    const held = (/** @type {number} */ square) => this.cutOff.get(place(square, to)) ?? EMPTY;
    return range(to.width * to.height)
      .map(held)
      .join("");
  }
}

/** @param {SolverHistory} history */
function addSolverTools(history) {
  const button = (
    /** @type {string} */ name,
    /** @type {() => void} */ act,
    key = `web.${name}`,
  ) => {
    const made = element("button", { id: `solver-${name}` }, say(key));
    onTap(made, act);
    return made;
  };
  const tools = element(
    "div",
    { class: "thirds wide" },
    button("undo", () => history.travel("past", "future")),
    button("redo", () => history.travel("future", "past")),
    button("print", () => print(), "web.print.title"),
  );
  byId("wipe").after(tools);
  const advice = ["typing", "stepping"].map((key) => element("p", {}, say(`web.solver.${key}`)));
  byId("solver-note").after(element("div", { class: "idle" }, ...advice));
}

/**
 * Writes and moves on, as in a text. Says whether the key was one for that.
 * @param {string} key
 */
function typeInSolver(key) {
  const { board, cells } = solver;
  const { at } = board;
  const symbol = TYPED[key.toLowerCase()];
  if (symbol) {
    solver.type(at, symbol);
    board.focus(Math.min(at + 1, cells.length - 1));
  } else if (key === "Backspace" && cells[at] === EMPTY && at > 0) {
    solver.type(at - 1, EMPTY);
    board.focus(at - 1);
  } else {
    return false;
  }
  return true;
}
