// Finds rows with signs in pasted text. A sign stands between two squares of a row, or on a line
// of its own straight below a square:
//   0 .=. .
//   =     x
//   . . . 1

const SURE_SIGNS = /[=‖×≠]/;
const SIGN_LINE = /^[ =‖×≠x]*$/i;

/**
 * A sign by its left or upper square, counted from 0.
 * @typedef {{ row: number, column: number, isBelow: boolean, mark: string }} PastedSign
 * @typedef {{ letter: string, at: number }} Letter
 */

/**
 * Null if the lines hold no signs. An x may also be a square, so where it is the only mark, the
 * lines count as having signs only if they can be read that way.
 * @param {string[]} lines @returns {PastedRows | null}
 */
function signedRows(lines) {
  const isTable = lines.some((line) => CELL_ENDS.test(line));
  const drawn = isTable ? narrowCellsAsText(lines) : lines;
  if (!drawn) return null;
  const text = drawn.join("");
  const found = readSigns(drawn.filter((line) => line.trim()));
  if (SURE_SIGNS.test(text)) return found;
  const isEven = found.rows.every((row) => row.length === found.rows[0].length);
  return BLANK_MARKS.test(text) && found.signs?.length && isEven ? found : null;
}

/**
 * A sheet with a narrow cell between every two squares, as typed text. Null for any other sheet.
 * @param {string[]} lines
 */
function narrowCellsAsText(lines) {
  const cells = lines.map((line) => line.split(CELL_ENDS).map((cell) => cell.trim()));
  const fits = (/** @type {string} */ cell, /** @type {number} */ r, /** @type {number} */ c) =>
    cell.length <= 1 && (r % 2 || c % 2 ? SIGN_LINE.test(cell) : true);
  const isNarrow = cells.every((row, r) => row.every((cell, c) => fits(cell, r, c)));
  // Among O and X alone, an X in a narrow cell's place may well be a square.
  if (!isNarrow || !/[=‖×≠1]/.test(lines.join(""))) return null;
  return cells.map((row, r) => row.map((cell, c) => cell || (r % 2 || c % 2 ? " " : ".")).join(""));
}

/**
 * The letters of a line, each with its column counted from `indent`.
 * @param {string} line @param {number} indent @returns {Letter[]}
 */
function lettersOf(line, indent = line.search(/\S/)) {
  return [...line.matchAll(/\S/gu)].map(({ 0: letter, index }) => ({ letter, at: index - indent }));
}

/** @param {string[]} lines @returns {PastedRows} */
function readSigns(lines) {
  const rowLines = lines.filter((line) => !SIGN_LINE.test(line));
  const letters = rowLines.map((line) => lettersOf(line));
  const isSign = signTest(letters);
  const squares = letters.map((row) => row.filter((each) => !isSign(each)));
  const rows = squares.map((row) => row.map(({ letter }) => letter));
  /** @type {Map<string, PastedSign>} */
  const signs = new Map();
  let row = -1;
  for (const line of lines) {
    const isBelow = SIGN_LINE.test(line);
    if (!isBelow) row++;
    const indent = rowLines[row + 1]?.search(/\S/);
    const marks = isBelow ? lettersOf(line, indent) : letters[row].filter(isSign);
    for (const { letter, at } of marks) {
      const column = isBelow ? columnBetween(squares, row, at) : columnBefore(squares[row], at);
      const place = String([row, column, isBelow]);
      if (column < 0 || signs.has(place))
        return { rows, fault: "sign", values: { stray: letter, row: Math.max(row + 1, 1) } };
      signs.set(place, { row, column, isBelow, mark: /[=‖]/.test(letter) ? "=" : "×" });
    }
  }
  return { rows, signs: [...signs.values()] };
}

/**
 * An x is a sign in a column of the text where no row has a square, and some row has nothing.
 * @param {Letter[][]} rows @returns {(letter: Letter) => boolean}
 */
function signTest(rows) {
  return ({ letter, at }) => {
    if (letter.toLowerCase() !== "x") return SURE_SIGNS.test(letter);
    const column = rows.map((row) => row.find((each) => each.at === at)?.letter ?? " ");
    const isSqueezed = (/** @type {Letter[]} */ row) =>
      row.some((each) => each.at === at - 1) && row.length <= (row.at(-1)?.at ?? 0);
    return SIGN_LINE.test(column.join("")) && (/[^x]/i.test(column.join("")) || rows.some(isSqueezed));
  };
}

/**
 * The square to the left of a sign in a row, or -1 if it lacks one on either side.
 * @param {Letter[]} row @param {number} at
 */
function columnBefore(row, at) {
  return Math.max(row.findIndex((square) => square.at > at) - 1, -1);
}

/**
 * The column whose squares stand straight above and below a sign, or -1.
 * @param {Letter[][]} squares @param {number} row @param {number} at
 */
function columnBetween(squares, row, at) {
  const [above, below] = [row, row + 1].map((r) => squares[r]?.findIndex((it) => it.at === at));
  return above === below ? (above ?? -1) : -1;
}

/** @param {Shape} shape @param {PastedSign[]} signs */
function withPastedSigns(shape, signs) {
  return withMarks(
    shape,
    signs.map(({ row, column, isBelow, mark }) => [
      2 * (row * shape.width + column) + Number(isBelow),
      mark,
    ]),
  );
}
