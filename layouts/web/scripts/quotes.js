// A line of the grid that a hint quotes, such as "0 1 _ = _". A note shows it in one piece, and
// in the grid's own symbols.

// Two private characters set a quote apart in a note's text. A full stop after it stays with it.
const QUOTE = /\ue000([01.=×]+)\ue001([.,]?)/;

/** @param {string} line squares and signs, such as "01.=." */
function markQuote(line) {
  return `\ue000${line}\ue001`;
}

/** @param {string} line @param {Words} words */
function quoteInWords(line, words) {
  const name = (/** @type {string} */ held) =>
    held === EMPTY ? "_" : MARKS.includes(held) ? held : words.name(held);
  return Array.from(line, name).join(" ");
}

/** @param {string} line */
function drawnQuote(line) {
  const told = quoteInWords(line, chosenWords());
  if (glyph("0")) return told;
  const picture = (/** @type {string} */ held) =>
    element("b", { "data-held": held }, held === EMPTY ? "_" : MARKS.includes(held) ? held : "");
  return element("span", { role: "img", "aria-label": told }, ...Array.from(line, picture));
}

/** @param {string} text @returns {(Node | string)[]} */
function withQuotes(text) {
  const found = QUOTE.exec(text);
  if (!found) return [text];
  const [whole, line, stop] = found;
  return [
    text.slice(0, found.index),
    element("span", { class: "quote" }, drawnQuote(line), stop),
    ...withQuotes(text.slice(found.index + whole.length)),
  ];
}
