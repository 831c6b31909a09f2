// Finds the rows in pasted text, and says when they could be read in more than one way.

const BARS = /[|│┃║]/;
const CELL_ENDS = /[\t,;]/;
const BLANK_MARKS = /[._\-?*·]/;
// A line drawn between the rows of a table: +---+---+, |---|:-:|, or box-drawing signs.
const TABLE_RULE = /^\s*(?:(?:\+(?:-+|=+))+\+?|[\u2500-\u257f]*[─━═][\u2500-\u257f]*)\s*$/;
const MARKDOWN_RULE = /^\s*\|?(?:\s*(?::-+:?|-+:|-{2,})\s*\|)+(?:\s*(?::-+:?|-+:|-{2,}))?\s*$/;
const OWN_HEADING =
  /# (?:(\d+x\d+)-\S+|Puzzle)(?: by .*)? \((?:easy|medium|hard|expert|search)(?:, (?:no|with) rule 3)?(?:, odd \S+)?\)/;

/**
 * `doubt` says that the size may be wrong; `fault` names a message, for text that cannot be read.
 * @typedef {{ rows: string[][], signs?: PastedSign[], doubt?: boolean, fault?: string,
 *   values?: Record<string, unknown> }} PastedRows
 */

/** @param {string} line */
const isComment = (line) => line.trim().startsWith("#");
/**
 * A line of tabs is not: it is a row of empty squares.
 * @param {string} line
 */
const isBlankLine = (line) => !/[^ ]/.test(line);

/** @param {string} text @returns {PastedRows} */
function findRows(text) {
  const all = text.replaceAll("\u00a0", " ").split(/\r\n|[\r\n]/);
  const written = all.filter((line) => !isBlankLine(line) && !isComment(line));
  const isMarkdown = BARS.test(written[0]) && MARKDOWN_RULE.test(written[1]);
  const lines = written
    .filter((line, index) => !TABLE_RULE.test(line) && !(isMarkdown && index === 1))
    .flatMap((line) => line.split(/ *\/ */))
    .filter((line) => !isBlankLine(line));
  if (startsWithSide(lines)) lines.shift();

  const signed = signedRows(lines);
  if (signed) return { ...signed, doubt: mayBeSeveral(signed.rows, []) };
  const found = squaresOf(lines);
  const rows = found.rows.length === 1 ? folded(found.rows[0]) : found.rows;
  return { ...found, rows, doubt: found.doubt || mayBeSeveral(rows, all) };
}

/**
 * A first line may give the side, and 10 or 11 looks like a row.
 * @param {string[]} lines
 */
function startsWithSide([first, ...rest]) {
  if (!rest.length || first.trim() !== String(rest.length)) return false;
  return squaresOf(rest).rows[0].length !== first.trim().length;
}

/** @param {string[]} lines @returns {PastedRows} */
function squaresOf(lines) {
  if (lines.some((line) => CELL_ENDS.test(line))) return cellRows(lines);
  return lines.some((line) => BARS.test(line)) ? barRows(lines) : plainRows(lines);
}

/**
 * Puzzles in a row make a long grid, or are parted by an empty line or a heading.
 * @param {string[][]} rows @param {string[]} lines
 */
function mayBeSeveral(rows, lines) {
  const [short, long] = [rows[0]?.length ?? 0, rows.length].sort((a, b) => a - b);
  const outline = lines.map((line) => (isComment(line) || isBlankLine(line) ? " " : "r")).join("");
  return short !== long && (long >= 2 * short || /rr +r|r +rr/.test(outline));
}

/**
 * A square grid written on one line.
 * @param {string[]} row
 */
function folded(row) {
  const side = Math.sqrt(row.length);
  if (!Number.isInteger(side)) return [row];
  return range(side).map((index) => row.slice(index * side, (index + 1) * side));
}

/**
 * An empty row or column at the edge may be a margin.
 * @param {string[][]} rows
 */
function hasEmptyEdge(rows) {
  const edges = [0, -1].flatMap((end) => [rows.at(end) ?? [], rows.map((row) => row.at(end))]);
  return rows.length !== rows[0].length && edges.some((edge) => edge.every((square) => !square));
}

/**
 * Between tabs or commas, nothing is an empty square.
 * @param {string[]} lines @returns {PastedRows}
 */
function cellRows(lines) {
  const rows = lines.map((line) => line.split(CELL_ENDS).map((square) => square.trim()));
  return { rows, doubt: hasEmptyEdge(rows) };
}

/**
 * Bars stand between squares, or between groups of them.
 * @param {string[]} lines @returns {PastedRows}
 */
function barRows(lines) {
  const cells = lines.map((line) => line.split(BARS).map((square) => square.trim()));
  const isFramed = cells.every((row) => row.length > 2 && !row[0] && !row.at(-1));
  const rows = isFramed ? cells.map((row) => row.slice(1, -1)) : cells;
  if (rows.some((row) => row.some((square) => square.length > 1))) {
    return plainRows(lines.map((line) => line.split(BARS).join(" ")));
  }
  // Under a table's first row, |-|-| may be Markdown's line and no row.
  const mayHoldRule = rows.length !== rows[0].length && rows[1]?.every((square) => square === "-");
  const mayBeUnframed = isFramed && cells[0].length === cells.length; // two empty columns
  return { rows, doubt: mayHoldRule || mayBeUnframed || hasEmptyEdge(rows) };
}

/**
 * Spaces only set squares apart, unless they stand where squares are missing.
 * @param {string[]} lines @returns {PastedRows}
 */
function plainRows(lines) {
  const rows = lines.map((line) => [...line.replace(/\s/g, "")]);
  const spacing = new Set(lines.map((line) => line.trimEnd().replace(/\S/g, "x")));
  const hidesBlanks =
    spacing.size > 1 &&
    !BLANK_MARKS.test(lines.join("")) &&
    lines.some((line) => /\s\S/.test(line));
  return hidesBlanks ? { rows, fault: "spaces" } : { rows };
}

/**
 * Beside a 1, an x cannot be a second way to write it, and neither can an o beside a 0. It is an
 * empty square if nothing else marks those, and otherwise a fault.
 * @param {PastedRows} found @returns {PastedRows}
 */
function withLettersSettled(found) {
  const squares = new Set(found.rows.flat().map((square) => square.toLowerCase()));
  const hasBlanks = [...squares].some((square) => !square || BLANK_MARKS.test(square));
  const mixed = (/** @type {string} */ letter, /** @type {string} */ digit) => ({
    ...found,
    fault: "mixed",
    values: { letter, digit },
  });
  if (squares.has("o") && squares.has("0")) return mixed("o", "0");
  if (!squares.has("x")) return found;
  if (!squares.has("1")) return squares.has("0") && !hasBlanks ? mixed("x", "0") : found;
  if (hasBlanks || found.signs) return mixed("x", "1");
  return { ...found, rows: found.rows.map((row) => row.map((it) => it.replace(/^x$/i, EMPTY))) };
}

/**
 * The size and rules that comments state. Only a heading as Bitpress writes it states the usual
 * rules by its silence.
 * @param {string} text @param {boolean} hasSigns
 * @returns {{ size?: string, rule3?: boolean, either?: boolean }}
 */
function statedInComments(text, hasSigns) {
  const comments = (text.match(/^\s*#.*/gm) ?? []).join("\n");
  const heading = OWN_HEADING.exec(comments);
  const usual = heading ? { size: heading[1], rule3: !hasSigns, either: false } : {};
  return {
    ...usual,
    ...(/no rule 3/i.test(comments) && { rule3: false }),
    ...(/with rule 3|rule 3 on/i.test(comments) && { rule3: true }),
    ...(/odd either/i.test(comments) && { either: true }),
  };
}
