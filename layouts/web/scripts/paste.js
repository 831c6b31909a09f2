// Reads a grid from pasted text: rows as `bitpress` writes them, or as copied from a spreadsheet.

const PASTED = { 0: "0", o: "0", 1: "1", x: "1", "": EMPTY };
const BLANKS = /^[._\-?*·]$/;

/** The squares of a row as they were written. Between tabs or commas, nothing is an empty one. */
function pastedSquares(line) {
  if (/[\t,;]/.test(line)) return line.split(/[\t,;]/).map((square) => square.trim());
  return [...line.replace(/[\s|]/g, "")];
}

function pastedRows(text) {
  const lines = text.split(/\r\n|[\r\n]/).filter((line) => !line.trim().startsWith("#"));
  const rows = lines
    .flatMap((line) => line.split("/"))
    .filter((line) => /[^ ]/.test(line))
    .map(pastedSquares);
  // A first line may give the side, and 10 or 11 looks like a row.
  const [first = [], second = []] = rows;
  if (first.join("") === String(rows.length - 1) && first.length !== second.length) rows.shift();
  const side = Math.sqrt(first.length);
  if (rows.length !== 1 || !Number.isInteger(side)) return rows;
  return range(side).map((row) => first.slice(row * side, (row + 1) * side));
}

/** { shape, givens }, or { fault } in words. Rules stay as in `was` unless a heading names them. */
function readPasted(text, was) {
  const fault = (key, values) => ({ fault: say(`web.paste.${key}`, values) });
  const rows = pastedRows(text);
  if (!rows.length) return fault("nothing");
  const [width, height] = [rows[0].length, rows.length];
  let givens = "";
  for (const [index, row] of rows.entries()) {
    for (const square of row) {
      const written = square.toLowerCase();
      if (Object.hasOwn(PASTED, written)) givens += PASTED[written];
      else if (BLANKS.test(square)) givens += EMPTY;
      else return fault("stray", { row: index + 1, stray: square.slice(0, 20) });
    }
    if (row.length !== width) return fault("ragged", { row: index + 1, length: row.length, width });
  }
  const heading = /^\s*#.*\(.*\)/m.exec(text)?.[0];
  const rule3 = heading ? !heading.includes("no rule 3") : was.rule3;
  const shape = shapeOf(width, height, rule3, heading ? heading.includes("either") : was.either);
  if (shape) return { shape, givens };
  return fault("size", { width, height, least: MIN_SIDE, most: MAX_SIDE });
}
