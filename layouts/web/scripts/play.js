// The playing view: joins a game to its board, counters and buttons.

const CHECK_MS = 4000;
const TICK_MS = 250;

class Play {
  constructor() {
    Object.assign(this, { game: null, inPencil: false, marks: {} });
    this.note = new Note(byId("play-note"));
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
    onSecondTap(byId("reveal"), () => this.reveal());
    byId("play").addEventListener("keydown", (event) => this.press(event));
    document.addEventListener("visibilitychange", () => this.watch(!document.hidden));
    addEventListener("pagehide", () => this.watch(false));
    addEventListener("pageshow", () => this.watch(!document.hidden));
    setInterval(() => this.tick(), TICK_MS);
  }

  open(puzzle) {
    this.game = new Game(puzzle, store.data.games[puzzle.name]);
    this.game.setClock(!document.hidden);
    this.board.build(puzzle.spec.shape);
    this.refresh();
  }

  close() {
    this.watch(false);
    this.game = null;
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
    store.saveGame(this.game.puzzle.name, this.game.record);
  }

  press(event) {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const letter = key.toLowerCase();
    const commands = { z: shiftKey ? "redo" : "undo", y: "redo" };
    const button = (ctrlKey || metaKey ? commands : { p: "pencil", h: "hint" })[letter];
    if (!button || altKey) return;
    event.preventDefault();
    byId(button).click();
  }

  /** `make` changes the game, and says whether it did. */
  move(make) {
    const { game } = this;
    if (!game || !make(game)) return;
    game.setClock(!document.hidden);
    const isBest = game.state === "solved" && store.saveResult(game.puzzle, game.effort);
    this.save();
    holdToday(game);
    this.refresh(isBest);
    if (isOver(game)) {
      this.note.root.scrollIntoView({ block: "nearest" });
      drawResults();
    }
  }

  /** Drops any hint, and shows the game as it stands. */
  refresh(isBest = false) {
    const { game } = this;
    this.mark({});
    if (game?.state === "solved") this.note.show(solvedNote(game, isBest, this.note));
    else if (game?.state === "shown") this.note.show({ text: say("web.shown") });
    else if (game?.empties === 0) this.note.show({ tone: "fault", text: say("web.full") });
    else this.note.clear();
  }

  mark(marks) {
    clearTimeout(this.fading);
    this.marks = marks;
    this.draw();
  }

  draw() {
    const { game } = this;
    const state = game?.state ?? "waiting";
    byId("play").dataset.state = state;
    for (const id of ["pencil", "hint", "check", "reveal"]) enable(byId(id), game?.isOpen);
    enable(byId("undo"), game?.isOpen && game.past.length);
    enable(byId("redo"), game?.isOpen && game.future.length);
    enable(byId("pause"), state === "playing" || state === "paused");
    enable(byId("restart"), game);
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

  /** A hint that is showing is not counted again, nor is having none to give. */
  hint() {
    const { game } = this;
    const { marks, note } = hintFor(game, (fills) => {
      this.move(() => game.write(fills));
      (this.note.actions.firstChild ?? byId("hint")).focus({ preventScroll: true });
    });
    if (marks && !this.marks.hinted) game.hints++;
    this.helped({ ...marks, hinted: Boolean(marks) }, note);
  }

  check() {
    const { game } = this;
    game.checks++;
    this.helped({ wrong: game.mistakes }, checkNote(game));
    this.fading = setTimeout(() => this.refresh(), CHECK_MS);
  }

  helped(marks, note) {
    this.save();
    this.mark(marks);
    this.board.showMarked();
    this.note.reveal(note);
  }

  pause() {
    const pausing = this.game.state === "playing";
    this.move((game) => (game.state = pausing ? "paused" : "playing"));
    if (pausing) byId("resume").focus();
    else this.board.focus();
  }

  restart() {
    this.move((game) => (game.restart(), true));
  }

  reveal() {
    if (this.game.knowsSolution) this.move((game) => (game.reveal(), true));
    else this.note.reveal({ text: say("web.solution_unknown") });
  }
}
