// What stands after "#". Printed QR codes carry the first two forms, so they never change:
//   10x10-hard-48213377                    an id, as in publisher/logic/spec.py
//   play-6x6[-norule3][-either]-GRID[.SIGNS]   a submitted puzzle, as in publisher/play_links.py
//   solve-6x6[-norule3][-either]-GRID[.GRID]   the solver's givens, and the steps filled in
//   solve-6x6[-norule3][-either]-GRID.SIGNS.GRID   the same with signs

const ID =
  /^(\d{1,4})x(\d{1,4})-([a-z]+)(-signs(?:-rule3)?|-norule3)?(-either)?(?:-min(\d{1,3}))?(-rotate)?(-v\d+)?-(\d{1,20})$/;
const GRID_LINK = /^(play|solve)-(\d{1,2})x(\d{1,2})((?:-norule3)?(?:-either)?)-([\w.-]+)$/;
const SQUARES_A_BYTE = 5;
const NEW_NUMBERS = 1e12; // short enough to type

/** Null if a side is out of range. The odd convention means nothing to an even grid. */
function shapeOf(width, height, rule3 = true, either = false) {
  const shape = { width: Number(width), height: Number(height), rule3 };
  const sound = [shape.width, shape.height].every((side) => side >= MIN_SIDE && side <= MAX_SIDE);
  return sound ? { ...shape, either: either && hasOddSide(shape) } : null;
}

function shapeWithSigns(shape, hasSigns) {
  return shape && hasSigns ? { ...shape, signs: [] } : shape;
}

function usualShape(side, hasSigns = SITE.signs) {
  return shapeWithSigns(shapeOf(side, side, !hasSigns), hasSigns);
}

function specOf(shape, level, minGivens = 0, rotate = false) {
  return { shape, level, minGivens, rotate };
}

function ruleMarks({ rule3, either }) {
  return (rule3 ? "" : "-norule3") + (either ? "-either" : "");
}

/** An id without its number. */
function specName({ shape, level, minGivens, rotate }) {
  const options = (minGivens ? `-min${minGivens}` : "") + (rotate ? "-rotate" : "");
  const withSigns = `-signs${shape.rule3 ? "-rule3" : ""}${shape.either ? "-either" : ""}`;
  const rules = shape.signs ? withSigns : ruleMarks(shape);
  return `${shape.width}x${shape.height}-${level}${rules}${options}`;
}

function freshId(spec) {
  const [high, low] = crypto.getRandomValues(new Uint32Array(2));
  return `${specName(spec)}-${((high >>> 12) * 2 ** 32 + low) % NEW_NUMBERS}`;
}

/** One of { id }, { play }, { solve } and { fault }, which names a message. */
function readLink(text) {
  const link = readNumberLink(text) ?? readId(text.trim().toLowerCase()) ?? readGridLink(text);
  return link ?? { fault: "damaged" };
}

function readId(text) {
  const match = ID.exec(text);
  if (!match) return null;
  const [, width, height, level, marks = "", either, minGivens, rotate, recipe, digits] = match;
  if (recipe) return { fault: "later" };
  const rule3 = !marks || marks === "-signs-rule3";
  const plain = shapeOf(width, height, rule3, Boolean(either));
  const shape = shapeWithSigns(plain, marks.startsWith("-signs"));
  const spec = specOf(shape, level, Number(minGivens ?? 0), Boolean(rotate));
  const number = Number(digits);
  if (!shape || !Number.isSafeInteger(number) || !kernel.canMake(spec)) return null;
  return { id: { spec, number, name: `${specName(spec)}-${number}` } };
}

function readGridLink(text) {
  const match = GRID_LINK.exec(text);
  if (!match) return null;
  const [, purpose, width, height, marks, packed] = match;
  const plain = shapeOf(width, height, !marks.includes("norule3"), marks.includes("either"));
  const parts = packed.split(".");
  const [signs] = parts.length === (purpose === "solve" ? 3 : 2) ? parts.splice(1, 1) : [];
  const shape = plain && signs !== undefined ? withPackedSigns(plain, signs) : plain;
  if (!shape || (purpose === "play" && shape.signs?.length === 0)) return null;
  const grids = parts.map((part) => unpack(part, shape.width * shape.height));
  if (grids.includes(null) || grids.length > (purpose === "solve" ? 2 : 1)) return null;
  const [givens, cells = givens] = grids;
  if ([...givens].some((held, square) => held !== EMPTY && held !== cells[square])) return null;
  return { [purpose]: { shape, givens, cells, name: gridLink(purpose, shape, givens) } };
}

function gridLink(purpose, shape, givens, cells = givens) {
  const isSolve = purpose === "solve";
  const signs = (isSolve ? shape.signs : shape.signs?.length) ? [signsText(shape)] : [];
  const steps = cells !== givens || (isSolve && shape.signs) ? [cells] : [];
  const grids = [givens, ...signs, ...steps].map(pack).join(".");
  return `${purpose}-${shape.width}x${shape.height}${ruleMarks(shape)}-${grids}`;
}

/** Five squares a byte in base 3 (empty, 0, 1), the first lowest; then unpadded base64url. */
function pack(cells) {
  const byte = (five) => [...five].reduce((sum, held, p) => sum + ".01".indexOf(held) * 3 ** p, 0);
  const bytes = cells.match(new RegExp(`.{1,${SQUARES_A_BYTE}}`, "g")).map(byte);
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null unless the text is just what `pack` gives for so many squares. */
function unpack(text, squares) {
  if (text.length !== pack(EMPTY.repeat(squares)).length) return null;
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const held = (square) => {
    const byte = bytes.charCodeAt(Math.floor(square / SQUARES_A_BYTE));
    return ".01"[Math.floor(byte / 3 ** (square % SQUARES_A_BYTE)) % 3];
  };
  const cells = range(squares).map(held).join("");
  return pack(cells) === text ? cells : null;
}

function addressOf(name) {
  return location.href.split("#")[0] + (name ? `#${name}` : "");
}

/** Changes the address without a step in the history. Safari refuses if it comes too often. */
function rewriteAddress(name, state = null) {
  try {
    history.replaceState(state, "", addressOf(name));
  } catch {
    // The next change makes up for it.
  }
}
