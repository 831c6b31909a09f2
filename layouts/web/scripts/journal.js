// What the site remembers beside the entry of storage.js, whose format it leaves as it is: moves
// to undo, hints given, and the puzzles that were solved or whose solution was seen.
// docs/web.md gives the format.

const JOURNAL_KEY = "bitpress.journal.v1";
const JOURNAL_VERSION = 1;
const TRAILS_KEPT = 20;
const TRAIL_LETTERS = 12_000; // each way: 187 moves at 8x8, and 61 at 14x14
const NAMES_KEPT = 2000;
const UNFINISHED_KEPT = 500;

/**
 * The states before and after `now`, and the hints that were counted.
 * @typedef {{ now: string, past: string[], future: string[], told: string[] }} Trail
 */

/** @param {unknown} value @returns {value is string[]} */
function isTexts(value) {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** @param {unknown} value @returns {value is Trail} */
function isTrail(value) {
  if (!isTable(value)) return false;
  return typeof value.now === "string" && [value.past, value.future, value.told].every(isTexts);
}

/** @param {unknown} value @returns {value is string} */
function isText(value) {
  return typeof value === "string";
}

/**
 * @template T
 * @param {unknown} table @param {(value: unknown) => value is T} isSound
 * @returns {Map<string, T>}
 */
function soundRecords(table, isSound) {
  const entries = Object.entries(isTable(table) ? table : {});
  return new Map(entries.flatMap(([name, value]) => (isSound(value) ? [[name, value]] : [])));
}

class Journal {
  /** @type {Map<string, Trail>} */
  trails = new Map();
  /** @type {Map<string, string>} */
  sheets = new Map();
  /** @type {Set<string>} */
  seen = new Set();
  /** @type {Set<string>} */
  solved = new Set();
  unsaved = false;

  load() {
    if (this.unsaved) return this;
    try {
      const stored = JSON.parse(localStorage.getItem(JOURNAL_KEY) ?? "{}");
      const parts = stored?.version === JOURNAL_VERSION ? stored : {};
      this.trails = soundRecords(parts.trails, isTrail);
      this.sheets = soundRecords(parts.sheets, isText);
      this.seen = new Set(isTexts(parts.seen) ? parts.seen : []);
      this.solved = new Set(isTexts(parts.solved) ? parts.solved : []);
    } catch {
      // Blocked, or rubbish: go on with what is in memory.
    }
    return this;
  }

  /**
   * Reads first, so that what another tab has saved meanwhile stays.
   * @param {() => void} edit
   */
  change(edit) {
    this.load();
    edit();
    const trails = [...this.trails].filter(
      ([name], index) => name === SOLVER_TRAIL || index >= this.trails.size - TRAILS_KEPT,
    );
    const stored = {
      version: JOURNAL_VERSION,
      trails: Object.fromEntries(trails),
      sheets: Object.fromEntries([...this.sheets].slice(-UNFINISHED_KEPT)),
      seen: [...this.seen].slice(-NAMES_KEPT),
      solved: [...this.solved].slice(-NAMES_KEPT),
    };
    try {
      localStorage.setItem(JOURNAL_KEY, JSON.stringify(stored));
      this.unsaved = false;
    } catch {
      this.unsaved = true;
    }
  }

  /** @param {string} name @param {Trail} trail */
  setTrail(name, { now, past, future, told }) {
    const moves = Math.floor(TRAIL_LETTERS / now.length);
    this.trails.delete(name); // the newest stands last
    this.trails.set(name, { now, past: past.slice(-moves), future: future.slice(-moves), told });
  }

  /**
   * A trail that ends elsewhere is of no use.
   * @param {string} name @param {string} now
   */
  trailTo(name, now) {
    const trail = this.load().trails.get(name);
    return trail?.now === now ? trail : { now, past: [], future: [], told: [] };
  }

  /** @param {string[]} names */
  markSeen(names) {
    if (names.length) this.change(() => names.forEach((name) => this.seen.add(name)));
  }

  /**
   * For a solution that the solver or the printer gave, or a grid whose steps the solver told.
   * @param {Shape} shape @param {string} cells
   */
  markWorkedOut(shape, cells) {
    this.markSeen([gridLink("solve", shape, cells)]);
  }

  /**
   * Only a series has an archive, which marks these for longer than results are kept.
   * @param {Pick<Puzzle, "name" | "listing">[]} puzzles
   */
  markSolved(puzzles) {
    const names = puzzles.map(({ name, listing }) => listing?.name ?? name);
    const news = names.filter((name) => LISTINGS_BY_NAME.has(name) && !this.solved.has(name));
    if (news.length) this.change(() => news.forEach((name) => this.solved.add(name)));
  }

  /** @param {Game} game */
  hasSeen(game) {
    const { seen } = this.load();
    const { name, givens } = game.puzzle;
    if (seen.has(name) || seen.has(gridLink("play", game.shape, givens))) return true;
    const start = `solve-${game.shape.width}x${game.shape.height}-`;
    return [...seen].some((link) => link.startsWith(start) && isCopyOf(game, readLink(link).solve));
  }

  /** @param {Game} game */
  keep(game) {
    const { puzzle, squares: now, past, future, told } = game;
    this.change(() => {
      this.setTrail(puzzle.name, { now, past, future, told });
      if (puzzle.sheet) this.sheets.set(puzzle.name, puzzle.sheet);
      if (game.seen) this.seen.add(gridLink("play", game.shape, puzzle.givens));
    });
  }

  /** @param {Game} game */
  restore(game) {
    const { past, future, told } = this.trailTo(game.puzzle.name, game.squares);
    const fits = (/** @type {string} */ squares) =>
      /^[01oi.]+$/.test(squares) && game.fits(squares);
    if ([...past, ...future].every(fits)) Object.assign(game, { past, future, told });
    game.seen = isOver(game) || this.hasSeen(game);
  }
}

const journal = new Journal();

/**
 * Whether a grid is the game's solution, or its puzzle with or without more squares filled in.
 * @param {Game} game @param {GridLink | undefined} grid
 */
function isCopyOf({ shape, puzzle }, grid) {
  if (!grid) return false;
  if (grid.cells === puzzle.solution) return true;
  const agrees = (/** @type {string} */ held, /** @type {number} */ square) =>
    held === puzzle.givens[square] || held === puzzle.solution?.[square];
  return String(grid.shape.signs) === String(shape.signs) && [...grid.cells].every(agrees);
}

/** @param {SavedGame} game */
function isUnfinished({ state }) {
  return state === "playing" || state === "paused";
}

/**
 * The games to keep, oldest first. Finished ones never push an unfinished one out.
 * @param {[string, SavedGame][]} games @param {number} finishedKept
 */
function gamesToKeep(games, finishedKept) {
  const unfinished = games.filter(([, game]) => isUnfinished(game)).slice(-UNFINISHED_KEPT);
  const others = games.filter(([, game]) => !isUnfinished(game)).slice(-finishedKept);
  const kept = new Set([...unfinished, ...others]);
  markFinishedAsSeen(games.filter((entry) => !kept.has(entry)));
  return games.filter((entry) => kept.has(entry));
}

/**
 * For games about to be forgotten.
 * @param {[string, SavedGame][]} games
 */
function markFinishedAsSeen(games) {
  journal.markSeen(games.filter(([, game]) => isOver(game)).map(([name]) => name));
}
