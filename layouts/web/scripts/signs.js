// The signs between squares: where they stand, how a link holds them, and how they are drawn.
//
// A shape has `signs` only if its puzzle is of that kind. The list is empty until the puzzle is
// made, or until the solver's first sign is set. It holds the kernel's codes, in order:
//   gap  = 2 * square, plus 1 if it lies below that square and not to its right
//   code = 2 * gap, plus 1 for × and not =

const MARKS = ["=", "×"];
const SIDES_OF_SQUARE = /** @type {const} */ (["left", "right", "above", "below"]);
const SIGN_PATHS = { "=": "M-4.5-2.4h9M-4.5 2.4h9", "×": "m-3.8-3.8 7.6 7.6m0-7.6-7.6 7.6" };

/** @typedef {(typeof SIDES_OF_SQUARE)[number]} Side */

/**
 * The gap on one side of a square, or null at the grid's edge.
 * @param {Shape} shape @param {number} square @param {Side} side
 */
function gapBeside(shape, square, side) {
  const { row, column } = placeOf(square, shape);
  if (side === "left") return column > 1 ? 2 * (square - 1) : null;
  if (side === "right") return column < shape.width ? 2 * square : null;
  if (side === "above") return row > 1 ? 2 * (square - shape.width) + 1 : null;
  return row < shape.height ? 2 * square + 1 : null;
}

/**
 * All gaps in a link's order: those within the rows, then those between them.
 * @param {Shape} shape
 */
function gapsOf(shape) {
  const squares = range(shape.width * shape.height);
  const on = (/** @type {Side} */ side) => squares.flatMap((at) => gapBeside(shape, at, side) ?? []);
  return [...on("right"), ...on("below")];
}

/** @param {Shape} shape @param {number} gap */
function squaresBeside({ width }, gap) {
  return [gap >> 1, (gap >> 1) + (gap & 1 ? width : 1)];
}

/**
 * "=", "×", or "" where there is no sign.
 * @param {Shape} shape @param {number | null} gap
 */
function markAt({ signs = [] }, gap) {
  const code = signs.find((each) => each >> 1 === gap);
  return code === undefined ? "" : MARKS[code & 1];
}

/**
 * The shape with just these signs, given as gap and mark. An empty mark is no sign.
 * @param {Shape} shape @param {[number, string][]} marks @returns {Shape}
 */
function withMarks(shape, marks) {
  const codes = marks.flatMap(([gap, mark]) => (mark ? [2 * gap + MARKS.indexOf(mark)] : []));
  return { ...shape, signs: codes.sort((a, b) => a - b) };
}

/**
 * Each gap as a link packs it: "." for no sign, "0" for = and "1" for ×.
 * @param {Shape} shape
 */
function signsText(shape) {
  const held = new Map(shape.signs?.map((code) => [code >> 1, code & 1]));
  return gapsOf(shape)
    .map((gap) => held.get(gap) ?? EMPTY)
    .join("");
}

/**
 * The shape with the signs of a link, or null if they are damaged.
 * @param {Shape} shape @param {string} packed
 */
function withPackedSigns(shape, packed) {
  const gaps = gapsOf(shape);
  const text = unpack(packed, gaps.length);
  if (text === null) return null;
  return withMarks(
    shape,
    gaps.map((gap, at) => [gap, text[at] === EMPTY ? "" : MARKS[Number(text[at])]]),
  );
}

/**
 * What a screen reader says of the signs around a square.
 * @param {Shape} shape @param {number} square
 */
function signsAround(shape, square) {
  if (!shape.signs) return [];
  return SIDES_OF_SQUARE.flatMap((side) => {
    const mark = markAt(shape, gapBeside(shape, square, side));
    return mark ? [signInWords(mark, side)] : [];
  });
}

/** @param {string} mark @param {Side} side */
function signInWords(mark, side) {
  const key = { "=": "square.same", "×": "square.different" }[mark] ?? "solver.no_sign";
  return say(`web.${key}`, { side: say(`web.square.${side}`) });
}

/**
 * The middle of a gap, in squares from the grid's top left corner.
 * @param {Shape} shape @param {number} gap
 */
function middleOf(shape, gap) {
  const { row, column } = placeOf(gap >> 1, shape);
  return gap & 1 ? { x: column - 0.5, y: row } : { x: column, y: row - 0.5 };
}

/** @param {string} mark @param {Record<string, unknown>} [place] */
function signPicture(mark, place = {}) {
  const path = element("path", { d: SIGN_PATHS[mark === "=" ? "=" : "×"] });
  return element("svg", { viewBox: "-8 -8 16 16", ...place }, path);
}

/**
 * The signs of a printed grid, each on a cleared piece of its line.
 * @param {Shape} shape
 */
function paperSigns(shape) {
  return (shape.signs ?? []).map((code) => {
    const { x, y } = middleOf(shape, code >> 1);
    const place = { class: "sign", x: x - 0.17, y: y - 0.17, width: 0.34, height: 0.34 };
    const picture = signPicture(MARKS[code & 1], place);
    picture.prepend(element("rect", { x: -8, y: -8, width: 16, height: 16 }));
    return picture;
  });
}

/** Lies over a grid on the screen. A screen reader hears of the signs from the squares. */
class SignLayer {
  root = element("div", { class: "signs", "aria-hidden": true });
  /** @type {Map<number, HTMLElement>} */
  nodes = new Map();

  /**
   * With `tap`, every gap can be tapped, also one without a sign.
   * @param {(gap: number) => void} [tap]
   */
  constructor(tap) {
    this.tap = tap;
  }

  /**
   * `looks` are those of the squares. A sign shares in a hint that marks both its squares.
   * @param {Shape} shape @param {{ held: string, marks: string[] }[]} looks
   */
  draw(shape, looks) {
    const marks = new Map(shape.signs?.map((code) => [code >> 1, MARKS[code & 1]]));
    const gaps = shape.signs && this.tap ? gapsOf(shape) : [...marks.keys()];
    if (String(gaps) !== String([...this.nodes.keys()])) {
      this.nodes = new Map(gaps.map((gap) => [gap, this.gapNode(shape, gap)]));
      this.root.replaceChildren(...this.nodes.values());
    }
    for (const [gap, node] of this.nodes) {
      const mark = marks.get(gap) ?? "";
      const [first, second] = squaresBeside(shape, gap).map((square) => looks[square]);
      const bothAre = (/** @type {string[]} */ ...names) =>
        Boolean(mark) && [first, second].every((look) => look.marks.some((m) => names.includes(m)));
      const isKept = (first.held === second.held) === (mark === "=");
      node.classList.toggle("broken", bothAre("broken") && !isKept);
      node.classList.toggle("because", bothAre("because", "target", "trial"));
      if (node.dataset.mark !== mark) node.replaceChildren(...(mark ? [signPicture(mark)] : []));
      node.dataset.mark = mark;
    }
  }

  /** @param {Shape} shape @param {number} gap */
  gapNode(shape, gap) {
    const { x, y } = middleOf(shape, gap);
    const node = element("span", { class: "gap", style: `--x: ${x}; --y: ${y}` });
    node.addEventListener("click", () => this.tap?.(gap));
    return node;
  }
}
