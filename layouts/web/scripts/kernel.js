// The logic: the C kernel, compiled to WebAssembly. The page and its workers each load one.
// A shape is { width, height, rule3, either, signs }. Cells are a text of "0", "1" and ".", row by row,
// and a square is an index into it.

const EMPTY = ".";
const MIN_SIDE = 2;
const MAX_SIDE = 32;
const LEVELS = ["easy", "medium", "hard", "expert", "search"];
const KINDS = ["pair", "gap", "count", "line", "rule3", "what-if", "sign"];
const BROKEN = ["three", "too-many", "twins", "sign"];
const IMPOSSIBLE = [null, "unequal_totals", "too_few_lines"];

class Kernel {
  static async load(base64) {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    return new Kernel((await WebAssembly.instantiate(bytes)).instance.exports);
  }

  constructor(calls) {
    this.calls = calls;
    this.bytes = new Uint8Array(calls.memory.buffer);
    this.numbers = new Int32Array(calls.memory.buffer, calls.numbers_at());
  }

  set({ width, height, rule3, either, signs = [] }, cells = EMPTY.repeat(width * height)) {
    const sound = cells.length === width * height && /^[01.]*$/.test(cells);
    if (!sound || !this.calls.set_shape(width, height, rule3, either)) {
      throw new RangeError(`not a ${width}x${height} grid: ${cells}`);
    }
    for (const code of signs) this.calls.add_sign(code);
    this.squares = cells.length;
    this.bytes.set(new TextEncoder().encode(cells), this.calls.cells_at());
    return this.calls;
  }

  read(address) {
    return String.fromCharCode(...this.bytes.subarray(address, address + this.squares));
  }

  whyImpossible(shape) {
    return IMPOSSIBLE[this.set(shape).why_impossible()];
  }

  quota(shape, direction, symbol) {
    return this.set(shape).quota(direction === "column", Number(symbol));
  }

  canMake({ shape, level, minGivens }) {
    return Boolean(this.set(shape).can_make(LEVELS.indexOf(level), minGivens, !!shape.signs));
  }

  /** The givens and the solution for an id, or null if its attempts run out. */
  make({ shape, level, minGivens, rotate }, number) {
    const calls = this.set({ ...shape, signs: [] });
    if (!calls.make(LEVELS.indexOf(level), minGivens, rotate, number, !!shape.signs)) return null;
    calls.list_signs();
    const signs = [...this.numbers.subarray(1, 1 + this.numbers[0])].sort((a, b) => a - b);
    return {
      shape: shape.signs ? { ...shape, signs } : shape,
      givens: this.read(calls.cells_at()),
      solution: this.read(calls.solution_at(0)),
    };
  }

  /** The level and all that steps reach, or null if they show that there is no solution. */
  grade(shape, cells) {
    const level = LEVELS[this.set(shape, cells).grade()];
    return level ? { level, reached: this.read(this.calls.cells_at()) } : null;
  }

  /** For each square, the rules that it helps to break. */
  breaches(shape, cells) {
    this.set(shape, cells).mark_breaches();
    const marks = this.numbers.subarray(0, this.squares);
    return Array.from(marks, (bits) => BROKEN.filter((_, rule) => (bits >> rule) & 1));
  }

  nextStep(shape, cells) {
    if (!this.set(shape, cells).next_step()) return null;
    const numbers = this.numbers.values();
    const next = () => numbers.next().value;
    const list = () => Array.from({ length: next() }, next);
    const fill = (code) => ({ square: code >> 1, symbol: String(code & 1) });
    const [kind, line, symbol, broken, twins] = Array.from({ length: 5 }, next);
    return {
      cells,
      kind: KINDS[kind],
      direction: line < shape.height ? "row" : "column",
      number: line < shape.height ? line + 1 : line - shape.height + 1,
      symbol: String(symbol),
      broken: BROKEN[broken],
      twins: range(MAX_SIDE).flatMap((n) => ((twins >>> n) & 1 ? [n + 1] : [])),
      because: list(),
      fills: list().map(fill),
      chain: list().map(fill),
    };
  }

  /** Looks for two solutions, and yields those found so far after every little while. */
  *hunt(shape, cells) {
    const calls = this.set(shape, cells);
    calls.begin_hunt();
    for (let over = false; !over; ) {
      over = Boolean(calls.hunt_on());
      const solutions = range(calls.solutions_found()).map((n) => this.read(calls.solution_at(n)));
      yield { solutions, over };
    }
  }

  dailyNumber(seed, date, side) {
    return this.calls.daily_number(seed, date, side);
  }
}

function range(length) {
  return Array.from({ length }, (_, index) => index);
}
