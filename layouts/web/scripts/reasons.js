// A step in words. publisher/language/sentences.py is the model, and a test compares them.
// The kernel finds the reasons (wasm/reasons.c); here they are only put into sentences.

/**
 * A step of one reason. `places` are the squares that it fills and `needs` groups of squares,
 * counted from 1 along the line. `before` and `trial` are the line as text.
 * @typedef {{ kind: string, symbol: string, twins: number[], right: string, places: number[],
 *   before: string, trial: string, needs: number[][], reason?: SignReason }} StepPart
 */

/**
 * Why a part holds in a line with signs. `amounts` says how many each of its needs takes.
 * @typedef {{ argument: string, broken: string | undefined, amounts: number[] }} SignReason
 */

// In the kernel's order. publisher/logic/sign_reasons.py explains each.
const SIGN_ARGUMENTS = ["beside", "placed", "double", "breaks", "short", "stuck"];
const ARGUMENTS_BY_TRIAL = ["breaks", "short", "stuck"];

class StepTeller {
  /**
   * @param {Step} step @param {Shape} shape @param {Words} words
   * @param {(line: string) => string} quote writes out a line such as "01.=."
   */
  constructor(step, shape, words, quote = (line) => quoteInWords(line, words)) {
    this.quote = quote;
    this.step = step;
    this.shape = shape;
    this.words = words;
  }

  /** Why each square of the step takes its symbol. */
  text() {
    const isWhatIf = this.step.kind === "what-if";
    const told = isWhatIf ? this.whatIf() : [];
    for (const [n, part] of (isWhatIf ? [] : this.parts()).entries()) {
      if (n === 1) told.push(this.say("more", {}));
      const need = part.kind === "line" || part.kind === "rule3" ? this.need(part) : "";
      if (!told.includes(need)) told.push(need);
      told.push(...this.sentences(part));
    }
    return told.filter(Boolean).map(capital).join(" ");
  }

  /** Gives the kernel's numbers about this step, one a call. */
  reader() {
    kernel.set(this.shape, this.step.cells).reasons();
    const numbers = kernel.numbers.slice(0, 3 * MAX_SIDE ** 2);
    let at = 0;
    return () => numbers[at++];
  }

  /** @returns {StepPart[]} */
  parts() {
    const { kind, symbol, fills, direction, number } = this.step;
    let line = this.lineText(direction, number);
    if (kind !== "line" && kind !== "rule3") {
      const places = fills.map((fill) => placeOf(fill.square, this.shape)[crosswise(direction)]);
      const right = fills[0].symbol;
      return [{ kind, symbol, twins: [], right, places, before: line, trial: line, needs: [] }];
    }
    const next = this.reader();
    const nextSet = () => {
      const bits = next();
      return range(MAX_SIDE).flatMap((n) => ((bits >>> n) & 1 ? [n + 1] : []));
    };
    const nextLine = () => {
      const [zeros, ones] = [nextSet(), nextSet()];
      return line.replace(/./g, (held, at) => {
        if (zeros.includes(at + 1)) return "0";
        return ones.includes(at + 1) ? "1" : held;
      });
    };
    const nextReason = (/** @type {number} */ needs) => {
      if (!this.shape.signs?.length) return undefined;
      const [argument, broken] = [SIGN_ARGUMENTS[next()], BROKEN[next()]];
      const amounts = range(needs).map(next);
      return argument ? { argument, broken, amounts } : undefined;
    };
    return range(next()).map(() => {
      const part = { kind: KINDS[next()], symbol: String(next()), twins: nextSet(), before: line };
      const [after, trial, needs] = [nextLine(), nextLine(), range(next()).map(nextSet)];
      const places = range(line.length).flatMap((at) => (after[at] === line[at] ? [] : [at + 1]));
      const reason = nextReason(needs.length);
      line = after;
      return { ...part, right: after[places[0] - 1], places, trial, needs, reason };
    });
  }

  /** @param {StepPart} part */
  sentences(part) {
    const { direction, number } = this.step;
    const values = this.values(direction, number, part);
    if (part.kind === "sign")
      return [this.say(part.symbol === part.right ? "same" : "different", values)];
    if (part.reason) return this.withSigns(part, part.reason, values);
    if (part.kind === "line") return this.shortage(part, values);
    if (part.kind === "rule3") {
      const endings = part.twins.map((twin) => this.quote(this.lineText(direction, twin)));
      const ending = this.words.series(endings, "or");
      return [this.say("copy", { ...values, count: endings.length, ending })];
    }
    const inColumn = part.kind === "pair" && direction === "column";
    return [this.say(inColumn ? "pair_column" : part.kind, values)];
  }

  /** @param {StepPart} part */
  need(part) {
    if (part.reason && !["placed", "double"].includes(part.reason.argument)) return "";
    const { direction, number } = this.step;
    const quota = (/** @type {string} */ symbol) => kernel.quota(this.shape, direction, symbol);
    const count = quota(part.symbol) - timesIn(part.before, part.symbol);
    const key = quota("0") + quota("1") === part.before.length ? "need" : "room";
    const amount = this.number(count);
    return this.say(key, { ...this.values(direction, number, part), count, amount });
  }

  /** @param {StepPart} part @param {SignReason} reason @param {Record<string, unknown>} values */
  withSigns({ before, trial, needs, symbol }, { argument, broken, amounts }, values) {
    const { direction } = this.step;
    const marks = this.lineMarks();
    const isByTrial = ARGUMENTS_BY_TRIAL.includes(argument);
    const told = [];
    if (isByTrial) {
      const key = timesIn(trial, EMPTY) < timesIn(before, EMPTY) - 1 ? "forced" : "trial";
      const line = Array.from(trial, (held, at) => held + marks[at]).join("");
      told.push(this.say(`signs.${key}`, { ...values, trial: this.quote(line) }));
    }
    if (argument === "short") {
      const count = kernel.quota(this.shape, direction, symbol) - timesIn(trial, symbol);
      told.push(this.say("signs.left", { ...values, count, amount: this.number(count) }));
    }
    const isCrossPair = (/** @type {number[]} */ need) =>
      need.at(-1) === need[0] + 1 && marks[need[0] - 1] === "×";
    const spots = needs.map((need, n) => {
      const key = isCrossPair(need) ? "in_pair" : amounts[n] === 1 ? "one_in" : "among";
      const places = this.lines(crosswise(direction), need, key === "one_in" ? "or" : "and");
      return this.say(`signs.${key}`, { ...values, places, amount: this.number(amounts[n]) });
    });
    if (needs.some(isCrossPair)) told.push(this.say("signs.one_of_each", values));
    const listed = spots.join(this.say("next_spot", {}));
    if (listed) told.push(this.say("signs.takes", { ...values, spots: listed }));
    told.push(this.say(broken ? `broken.${broken}` : `signs.${argument}`, values));
    if (isByTrial) told.push(this.say("too_few", values));
    return told;
  }

  /** @param {StepPart} part @param {Record<string, unknown>} given */
  shortage({ before, trial, needs, symbol }, given) {
    const isForced = timesIn(trial, EMPTY) < timesIn(before, EMPTY) - 1;
    const ending = this.quote(trial.replaceAll(EMPTY, OTHER[symbol]));
    const values = { ...given, trial: this.quote(trial), ending };
    if (!needs.length) {
      const keys = isForced ? ["forced", "used_up", "together"] : ["last", "together"];
      return keys.map((key) => this.say(key, values));
    }
    const groups = needs.map((group) => this.lines(crosswise(this.step.direction), group, "or"));
    const spots = groups.map((places) => this.say("spot", { ...values, places }));
    const count = needs.length - 1;
    const more = { count, amount: this.number(count), total: this.number(count + 1) };
    return [
      this.say(isForced ? "forced" : "trial", values),
      this.say("short", { ...values, ...more, spots: spots.join(this.say("next_spot", {})) }),
      this.say("too_few", values),
    ];
  }

  whatIf() {
    const { direction, number, symbol, twins, fills, chain, broken } = this.step;
    const guess = placeOf(fills[0].square, this.shape);
    const about = { symbol, twins, right: fills[0].symbol, places: [guess[crosswise(direction)]] };
    const square = this.words.say("lines.square", guess);
    const values = { ...this.values(direction, number, about), square };
    const next = this.reader();
    const links = chain.slice(1).map((fill) => {
      const kind = KINDS[next()];
      const along = next() ? "column" : "row";
      const at = placeOf(fill.square, this.shape);
      const link = { symbol: OTHER[fill.symbol], right: fill.symbol, twins: [] };
      const places = [at[crosswise(along)]];
      return this.say(`follows.${kind}`, this.values(along, at[along], { ...link, places }));
    });
    return [
      ...[this.say("suppose", values), ...links].map((text, n) => `(${n + 1}) ${capital(text)}`),
      this.say(`broken.${broken}`, values),
      this.say("so", values),
    ];
  }

  /**
   * What any text under [steps] may use.
   * @param {Direction} direction @param {number} number
   * @param {Pick<StepPart, "symbol" | "twins" | "right" | "places">} part
   */
  values(direction, number, { symbol, twins, right, places }) {
    const { words } = this;
    const across = crosswise(direction);
    const quota = kernel.quota(this.shape, direction, symbol);
    const names = { these: words.many(symbol), a_this: words.one(symbol) };
    return {
      ...names,
      line: this.lines(direction, [number]),
      square: words.say("lines.square", { [direction]: number, [across]: places[0] }),
      places: this.lines(across, places),
      right: words.one(right),
      wrong: words.one(OTHER[right]),
      this: words.name(symbol),
      others: words.many(OTHER[symbol]),
      quota,
      share: this.say("share", { ...names, count: quota, amount: this.number(quota) }),
      excess: this.number(quota + 1),
      twins: twins.length ? this.lines(direction, twins, "or") : "",
    };
  }

  /** @param {string} key @param {Record<string, unknown>} values */
  say(key, values) {
    return this.words.say(`steps.${key}`, values);
  }

  /** @param {Direction} direction @param {number[]} numbers */
  lines(direction, numbers, joint = "and") {
    const count = joint === "and" ? numbers.length : 1;
    const series = this.words.series(numbers, joint);
    return this.words.say(`lines.${direction}`, { count, numbers: series });
  }

  /** @param {number} number */
  number(number) {
    return this.words.say(`steps.numbers.${number}`);
  }

  /** @param {Direction} direction @param {number} number */
  lineSquares(direction, number) {
    const squares = range(this.step.cells.length);
    return squares.filter((at) => placeOf(at, this.shape)[direction] === number);
  }

  /** @param {Direction} direction @param {number} number */
  lineText(direction, number) {
    return this.lineSquares(direction, number)
      .map((at) => this.step.cells[at])
      .join("");
  }

  /** The sign after each square of the step's line, or "". */
  lineMarks() {
    const { shape, step } = this;
    const side = step.direction === "row" ? "right" : "below";
    const squares = this.lineSquares(step.direction, step.number);
    return squares.map((at) => markAt(shape, gapBeside(shape, at, side)));
  }
}

/** @param {Direction} direction @returns {Direction} */
function crosswise(direction) {
  return direction === "row" ? "column" : "row";
}

/** @param {string} text @param {string} symbol */
function timesIn(text, symbol) {
  return text.split(symbol).length - 1;
}
