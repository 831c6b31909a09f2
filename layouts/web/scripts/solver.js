// The view that solves a grid from paper. `givens` is what was typed; `cells` adds the steps
// filled in since, which go again when a given changes, as they may have rested on it.

const SOLVER_SECONDS = 10;

class Solver {
  constructor() {
    this.thinking = new Latest();
    this.note = new Note(byId("solver-note"));
    this.history = new SolverHistory();
    floatNote(this.note);
    const typist = new Typist();
    onTap(byId("solver-undo"), () => this.history.travel("past", "future"));
    onTap(byId("solver-redo"), () => this.history.travel("future", "past"));
    onTap(byId("solver-print"), () => print());
    this.board = new Board(byId("solver-board"), {
      tap: (square) => this.tap(square),
      tapGap: setSign,
      type: (key, withShift) => typist.press(key, withShift),
      write: (square, symbol) => this.type(square, symbol),
    });
    byId("shape").addEventListener("change", () => this.reshape());
    onTap(byId("next-step"), () => this.nextStep());
    onTap(byId("judge"), () => this.judge(false));
    onTap(byId("solution"), () => (this.marks.cells ? this.refresh() : this.judge(true)));
    onSecondTap(byId("wipe"), () => {
      this.history.cutOff.clear();
      this.set(shapeWithSigns(this.shape, Boolean(this.shape.signs)));
    });
    onTap(byId("read"), () => this.paste(byId("pasted").value));
    document.addEventListener("paste", (event) => {
      if (byId("solver").hidden || event.target === byId("pasted")) return;
      event.preventDefault();
      this.paste(event.clipboardData.getData("text"));
    });
  }

  /** With no grid in the link, the last one comes back. */
  open(linked, keepsAddress = false) {
    const last = this.history.resume();
    const { shape = usualShape(8), givens, cells } = linked ?? last ?? {};
    showPlace("solve", say("web.nav.solve"));
    takeSymbolsOf();
    drawSettings();
    drawLesson(shape);
    this.set(shape, givens, cells, keepsAddress);
  }

  close() {
    this.thinking.end();
  }

  set(shape, givens = EMPTY.repeat(shape.width * shape.height), cells = givens, quietly = false) {
    if (shape.width !== this.shape?.width || shape.height !== this.shape?.height) {
      this.board.build(shape);
    }
    if (shape !== this.shape) drawLesson(shape);
    this.board.shape = shape;
    Object.assign(this, { shape, givens, cells });
    byId("width").value = shape.width;
    byId("height").value = shape.height;
    byId("rule3").checked = shape.rule3;
    byId("signs").checked = Boolean(shape.signs);
    byId("odd").value = shape.either ? "either" : "extra-one";
    byId("odd").parentElement.hidden = !hasOddSide(shape);
    const link = gridLink("solve", shape, givens, cells);
    this.history.record(link);
    if (!quietly) rewriteAddress(link);
    this.refresh();
  }

  refresh() {
    const impossible = kernel.whyImpossible(this.shape);
    this.thinking.end();
    this.mark({});
    if (impossible) this.note.show({ ...this.noSolution(), pinned: true });
    else this.note.clear();
  }

  mark(marks) {
    this.marks = marks;
    this.board.draw({ givens: this.givens, cells: this.cells, ...marks });
    byId("solution").textContent = say(marks.cells ? "web.solver.hide" : "web.reveal");
  }

  tap(square) {
    const isWorkedOut = (this.marks.cells ?? this.cells)[square] !== this.givens[square];
    if (!isWorkedOut) this.type(square, NEXT[this.givens[square]]);
    else if (!this.marks.cells) this.note.show({ text: say("web.solver.from_step"), pinned: true });
  }

  type(square, symbol) {
    if (symbol === this.givens[square] && symbol === this.cells[square]) return;
    const givens = withFills(this.givens, [{ square, symbol }]);
    const keepsSteps = this.cells[square] === EMPTY || this.cells[square] === symbol;
    const losesSteps = !keepsSteps && this.cells !== this.givens;
    this.set(this.shape, givens, keepsSteps ? withFills(this.cells, [{ square, symbol }]) : givens);
    if (losesSteps) this.note.show({ text: say("web.solver.steps_gone"), pinned: true });
  }

  /** What was typed stays. */
  reshape() {
    const [width, height, odd] = ["width", "height", "odd"].map((id) => byId(id).value);
    const hasSigns = byId("signs").checked;
    const rule3 = hasSigns === Boolean(this.shape.signs) ? byId("rule3").checked : !hasSigns;
    const shape = shapeWithSigns(shapeOf(width, height, rule3, odd === "either"), hasSigns);
    this.set(...this.history.resized(this.shape, this.givens, shape));
  }

  paste(text) {
    const { shape, givens, fault } = readPasted(text, this.shape);
    if (fault) return this.note.reveal({ tone: "fault", text: fault });
    this.history.cutOff.clear();
    this.set(shape, givens);
    this.board.focus(0, { preventScroll: true });
    this.board.root.scrollIntoView({ block: "nearest" });
  }

  noSolution() {
    const why = kernel.whyImpossible(this.shape);
    const broken = kernel.breaches(this.shape, this.cells).flat().length > 0;
    const text = say(`web.solver.${why ?? (broken ? "broken" : "none")}`, this.shape);
    return { tone: "fault", title: say("web.verdict.none"), text: why ? text : withSignAdvice(text) };
  }

  nextStep() {
    const { shape, givens, cells } = this;
    this.thinking.end();
    const impossible = kernel.whyImpossible(shape);
    const step = !impossible && kernel.nextStep(shape, cells);
    this.mark(step ? { step } : { marking: true });
    if (step) {
      journal.markWorkedOut(shape, givens);
      const fillIn = () => {
        this.set(shape, givens, withFills(cells, step.fills));
        byId("next-step").focus({ preventScroll: true });
      };
      this.note.reveal(stepNote(step, shape, fillIn));
    } else if (impossible || kernel.breaches(shape, cells).flat().length) {
      explainNoSolution();
    } else {
      this.note.reveal({ text: say(`web.solver.${cells.includes(EMPTY) ? "stuck" : "done"}`) });
      if (cells.includes(EMPTY)) checkDeadEnd();
    }
  }

  async judge(showing) {
    if (showing && sayIfAnswerWaits(this.note, this.shape, this.givens)) return;
    this.mark({ marking: true });
    this.note.reveal({ text: say("web.solver.thinking") });
    const decision = await decide(this.shape, this.givens, SOLVER_SECONDS, this.thinking.begin());
    const { verdict, level, solutions: [first, second] } = decision;
    if (verdict === "none") return explainNoSolution();
    const differs = second ? range(first.length).filter((at) => first[at] !== second[at]) : [];
    this.mark(showing && first ? { cells: first, differs, verdict } : { differs });
    if (showing && first) journal.markWorkedOut(this.shape, first);
    const why = {
      unique: level === "search" || level === "expert" ? level : "logic",
      multiple: showing ? "one_of_several" : this.shape.rule3 ? "several" : "several_no_rule3",
      undecided: first ? "at_least_one" : "out_of_time",
    }[verdict];
    const text = say(`web.solver.${why}`, {
      level: level && say(`levels.${level}`),
      seconds: SOLVER_SECONDS,
    });
    this.note.reveal({
      tone: verdict === "unique" ? "good" : "plain",
      title: say(`web.verdict.${verdict}`),
      text: verdict === "multiple" ? withSignAdvice(text) : text,
      key: second ? ["differs"] : [],
    });
  }
}
