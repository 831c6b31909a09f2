// The playing view: joins a game to its board, counters and buttons.

const CHECK_MS = 4000;
const TICK_MS = 250;

class Play {
  constructor() {
    Object.assign(this, { game: null, inPencil: false, marks: {} });
    this.note = new Note(byId("play-note"));
    floatNote(this.note);
    this.board = new Board(byId("play-board"), {
      tap: (square) => this.move((game) => game.cycle(square, this.inPencil)),
      write: (square, symbol) =>
        this.move((game) => game.write([{ square, symbol }], this.inPencil && symbol !== EMPTY)),
    });
    onTap(byId("undo"), () => this.move((game) => game.undo()));
    onTap(byId("redo"), () => this.move((game) => game.redo()));
    onTap(byId("pencil"), () => this.takePencil());
    onTap(byId("hint"), () => this.hint());
    onTap(byId("check"), () => this.check());
    onTap(byId("pause"), () => this.pause());
    onTap(byId("resume"), () => this.pause());
    onSecondTap(byId("restart"), () => this.restart());
    onSecondTap(byId("reveal"), () => this.reveal(), () =>
      sayIfAnswerWaits(this.note, this.game.shape, this.game.puzzle.givens),
    );
    document.addEventListener("visibilitychange", () => this.watch(!document.hidden));
    addEventListener("pagehide", () => this.watch(false));
    addEventListener("pageshow", () => this.watch(!document.hidden));
    setInterval(() => this.tick(), TICK_MS);
  }

  open(puzzle) {
    this.game = new Game(puzzle, store.data.games[puzzle.name]);
    this.standing = null;
    journal.restore(this.game);
    if (isUnfinished(this.game)) holdToday(this.game);
    this.game.setClock(!document.hidden);
    this.board.build(puzzle.spec.shape);
    this.refresh();
  }

  close() {
    this.watch(false);
    this.game = this.standing = null;
    this.refresh();
  }

  /** Takes over the moves and the time that another tab has put into the same puzzle. */
  catchUp() {
    const saved = this.game && store.data.games[this.game.puzzle.name];
    const same = (key) => (key === "ms" ? saved.ms <= this.game.ms : saved[key] === this.game[key]);
    if (saved && !Object.keys(this.game.record).every(same)) this.open(this.game.puzzle);
  }

  watch(watched) {
    if (this.game?.state !== "playing") return;
    this.game.setClock(watched);
    this.save();
  }

  save() {
    journal.keep(this.game);
    store.saveGame(this.game.puzzle.name, this.game.record);
  }

  /** `make` changes the game, and says whether it did. */
  move(make) {
    const { game } = this;
    if (game) game.seen ||= journal.hasSeen(game);
    if (!game || !make(game)) return;
    game.setClock(!document.hidden);
    game.seen ||= isOver(game);
    const isBest = game.state === "solved" && store.saveResult(game.puzzle, game.effort);
    if (game.state === "solved") journal.markSolved([game.puzzle]);
    this.save();
    holdToday(game);
    this.refresh(isBest);
    if (isOver(game)) {
      settleNote(this.note, true);
      bringIntoView(this.note);
      drawResults();
    }
  }

  /** Drops any hint that is used up, and shows the game as it stands. */
  refresh(isBest = false) {
    const { game } = this;
    if (this.standing && (isOver(game) || !this.standing.holdsIn(game))) this.standing = null;
    const hinting = game?.isOpen && this.standing;
    const note = hinting ? hinting.note : restingNote(game, this.note);
    const isFull = !hinting && game?.empties === 0;
    this.mark(hinting ? hinting.marks : {});
    if (game?.state === "solved") this.note.show(solvedNote(game, isBest, this.note));
    else if (game?.state === "shown") this.note.show(shownNote(game));
    else if (isFull) this.note.show({ tone: "fault", text: say("web.full"), pinned: true });
    else if (!note) this.note.clear();
    else if (note.text !== this.note.text) this.note.show(note);
  }

  mark(marks) {
    clearTimeout(this.fading);
    this.fading = null;
    this.marks = marks;
    this.draw();
  }

  draw() {
    const { game } = this;
    const state = game?.state ?? "waiting";
    byId("play").dataset.state = state;
    for (const id of ["pencil", "hint", "check", "reveal"]) enable(byId(id), game?.isOpen);
    enable(byId("undo"), game?.canTravel && game.past.length);
    enable(byId("redo"), game?.canTravel && game.future.length);
    enable(byId("pause"), state === "playing" || state === "paused");
    enable(byId("restart"), game);
    enable(byId("print-this"), game);
    const printing = !game || printsAnswer(game) ? "this" : "only";
    byId("print-this").textContent = say(`web.print.${printing}`);
    byId("pause").textContent = say(state === "paused" ? "web.resume" : "web.pause");
    byId("pencil").setAttribute("aria-pressed", this.inPencil);
    for (const id of ["empties", "hints", "checks"]) byId(id).textContent = game?.[id] ?? "–";
    this.tick();
    if (!game) return;
    const { cells, pencil, puzzle } = game;
    this.board.draw({ givens: puzzle.givens, cells, pencil, locked: !game.isOpen, ...this.marks });
  }

  tick() {
    const time = timeText(this.game?.ms ?? 0);
    if (byId("time").textContent !== time) byId("time").textContent = time;
  }

  takePencil() {
    this.inPencil = !this.inPencil;
    announce(say(this.inPencil ? "web.pencil_on" : "web.pencil_off"));
    this.draw();
  }

  hint() {
    const { game } = this;
    if (!this.standing?.answers(game)) {
      this.standing = new StandingHint(game, (fills) => {
        this.move(() => game.write(fills));
        (this.note.actions.firstChild ?? byId("hint")).focus({ preventScroll: true });
      });
      this.standing.countIn(game);
    }
    this.helped(this.standing.marks ?? {}, this.standing.note);
  }

  check() {
    const { game } = this;
    if (!this.fading) game.checks++;
    this.helped({ wrong: game.mistakes }, checkNote(game));
    this.fading = setTimeout(() => this.refresh(), CHECK_MS);
  }

  helped(marks, note) {
    this.save();
    this.mark(marks);
    this.note.reveal(note);
  }

  pause() {
    const pausing = this.game.state === "playing";
    this.move((game) => (game.state = pausing ? "paused" : "playing"));
    if (pausing) byId("resume").focus({ preventScroll: true });
    else this.board.focus(this.board.at, { preventScroll: true });
  }

  restart() {
    this.standing = null;
    this.move((game) => (game.restart(), true));
  }

  reveal() {
    if (this.game.knowsSolution) this.move((game) => (game.reveal(), true));
    else this.note.reveal({ text: say("web.solution_unknown") });
  }
}
