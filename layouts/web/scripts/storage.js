// All that the site remembers, in one entry of local storage. docs/web.md gives the format.
// A later version takes a key of its own and reads this one, so neither can spoil the other.

const STORAGE_KEY = "bitpress.v1";
const STORAGE_VERSION = 1;
const GAMES_KEPT = 50;
const STATES = ["fresh", "playing", "paused", "solved", "shown"];

const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
const isCount = (value) => Number.isSafeInteger(value) && value >= 0;
const isFlag = (value) => typeof value === "boolean";
const isEffort = (it) =>
  isTable(it) && [it.ms, it.hints, it.checks].every(isCount) && isFlag(it.revealed);

const SETTINGS = {
  symbols: (value) => ["digits", "xo", "colours"].includes(value),
  side: (value) => SIDES.includes(value),
  level: (value) => LEVELS.slice(0, -1).includes(value),
  marking: isFlag,
  counts: isFlag,
};
const FIRST_SETTINGS = { side: 8, level: DAILY_LEVEL, marking: true, counts: false };

/** For each part of the entry, whether one of its records is sound. The others are dropped. */
const SOUND = {
  settings: (name, value) => Object.hasOwn(SETTINGS, name) && SETTINGS[name](value),
  games: (name, game) =>
    isEffort(game) &&
    STATES.includes(game.state) &&
    typeof game.squares === "string" &&
    /^[01oi.]+$/.test(game.squares),
  best: (name, ms) => isCount(ms) && /^\d+x\d+-/.test(name) && LEVELS.includes(name.split("-")[1]),
  daily: (id, result) =>
    isEffort(result) &&
    typeof result.day === "string" &&
    /^\d{4}-\d\d-\d\d$/.test(result.day) &&
    daysBetween(result.day, today()) <= DAYS_KEPT,
};

class Store {
  constructor() {
    this.data = this.cleaned(null);
    this.unsaved = false;
    this.load();
  }

  get settings() {
    return { ...FIRST_SETTINGS, ...this.data.settings };
  }

  cleaned(stored) {
    const data = { version: STORAGE_VERSION };
    for (const [part, isSound] of Object.entries(SOUND)) {
      const records = stored?.version === STORAGE_VERSION && isTable(stored[part]) && stored[part];
      const sound = Object.entries(records).filter(([name, record]) => isSound(name, record));
      data[part] = Object.fromEntries(sound);
    }
    return data;
  }

  load() {
    if (this.unsaved) return; // storage is blocked or full, and memory knows better
    try {
      this.data = this.cleaned(JSON.parse(localStorage.getItem(STORAGE_KEY)));
    } catch {
      // Blocked, or rubbish: go on with what is in memory.
    }
  }

  /** Reads first, so that what another tab has saved meanwhile stays. */
  change(edit) {
    this.load();
    edit(this.data);
    try {
      localStorage.setItem(STORAGE_KEY, JSON.stringify(this.data));
      this.unsaved = false;
    } catch {
      this.unsaved = true;
    }
  }

  choose(settings) {
    this.change((data) => Object.assign(data.settings, settings));
  }

  /** Games stand in the order in which they were last played, and the oldest go. */
  saveGame(name, record) {
    this.change((data) => {
      const others = Object.entries(data.games).filter(([other]) => other !== name);
      data.games = Object.fromEntries(gamesToKeep([...others, [name, record]], GAMES_KEPT));
    });
  }

  /** Says whether it is a new best time. A day's puzzle keeps the result of its first solve. */
  saveResult(puzzle, effort) {
    const kind = specName(puzzle.spec);
    let isBest = false;
    this.change(({ best, daily }) => {
      if (puzzle.day) daily[puzzle.name] ??= { day: puzzle.day, ...effort };
      isBest = !puzzle.sheet && !isHelped(effort) && effort.ms < (best[kind] ?? Infinity);
      if (isBest) best[kind] = effort.ms;
    });
    return isBest && !this.unsaved;
  }

  /** Settings and unfinished games are no results, and stay. */
  clearResults() {
    this.change((data) => {
      journal.change(() => journal.solved.clear());
      markFinishedAsSeen(Object.entries(data.games));
      const unfinished = Object.entries(data.games).filter(([, game]) => !isOver(game));
      Object.assign(data, { best: {}, daily: {}, games: Object.fromEntries(unfinished) });
    });
  }
}
