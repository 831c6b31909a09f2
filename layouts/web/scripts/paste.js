// Reads a grid from pasted text: rows as `bitpress` writes them, or as copied from a spreadsheet.

const PASTED = { 0: "0", o: "0", 1: "1", x: "1", "": EMPTY };
const BLANKS = /^[._\-?*·]$/;

/** { shape, givens }, or { fault } in words. Rules stay as in `was` unless a heading names them. */
function readPasted(text, was) {
  const fault = (key, values) => ({ fault: say(`web.paste.${key}`, values) });
  const { rows, signs, doubt, fault: unreadable, values } = withLettersSettled(findRows(text));
  if (unreadable) return fault(unreadable, values);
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
  const usual = !signs === !was.signs ? was.rule3 : !signs;
  const { size, rule3 = usual, either = was.either } = statedInComments(text, Boolean(signs));
  const shape = shapeOf(width, height, rule3, either);
  const isExpected = (size ?? `${was.width}x${was.height}`) === `${width}x${height}`;
  if (shape && (doubt || size) && !isExpected) return fault("unsure", shape);
  if (shape) return { shape: signs ? withPastedSigns(shape, signs) : shape, givens };
  return fault("size", { width, height, least: MIN_SIDE, most: MAX_SIDE });
}
