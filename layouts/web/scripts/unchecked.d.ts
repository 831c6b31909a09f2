// The values that the scripts pass around, and what the checked scripts use of those that
// tsconfig.json leaves out.

type Direction = "row" | "column";
type Shape = { width: number; height: number; rule3: boolean; either: boolean; signs?: number[] };
type Spec = { shape: Shape; level: string };
type Fill = { square: number; symbol: string };
type Step = {
  kind: string;
  direction: Direction;
  number: number;
  symbol: string;
  broken: string;
  twins: number[];
  because: number[];
  fills: Fill[];
  chain: Fill[];
  cells: string;
};
type Effort = { ms: number; hints: number; checks: number; revealed: boolean };
type SavedGame = Effort & { squares: string; state: string };
type Decision = { verdict: string; solutions: string[] };
type GridLink = { shape: Shape; givens: string; cells: string; name: string };
type Link = {
  id?: { spec: Spec; name: string };
  play?: GridLink;
  solve?: GridLink;
  fault?: string;
};
type Marks = { step?: Step; wrong?: number[]; cells?: string };

/** A printed puzzle of a series. Its answer is out from the day `answered`, if that is known. */
type Listing = {
  issue: number;
  number: number;
  name: string;
  level: string;
  heading: string | null;
  author: string | null;
  symbols: string;
  day: string;
  answered: string | null;
};

/** `sheet` names the symbols of the worksheet whose link opened it. */
type Puzzle = {
  name: string;
  spec: Spec;
  day?: string;
  givens?: string;
  solution?: string;
  listing?: Listing;
  sheet?: string;
};

type Message = {
  tone?: string;
  title?: string;
  text: string;
  key?: string[];
  actions?: Record<string, () => void>;
  pinned?: boolean;
};

declare const SITE: {
  title: string;
  start: string;
  symbols: string;
  series: { listings: Listing[]; notes: { issue: number; day: string; text: string }[] } | null;
  pictures: Record<string, [string, string]>;
  words: { symbols: Record<string, object> };
};
declare const EMPTY: ".";
declare const OTHER: Record<string, string>;
declare const MIN_SIDE: number;
declare const MAX_SIDE: number;
declare const KINDS: string[];
declare const BROKEN: string[];
declare const SIDES: number[];
declare const DAYS_KEPT: number;
declare const DAY_MS: number;

declare const kernel: {
  numbers: Int32Array;
  set(shape: Shape, cells: string): { reasons(): void };
  quota(shape: Shape, direction: Direction, symbol: string): number;
  whyImpossible(shape: Shape): string | null;
};
declare const store: {
  data: { games: Record<string, SavedGame>; daily: Record<string, Effort & { day: string }> };
  settings: { symbols?: string; side: number };
  unsaved: boolean;
};

declare class Words {
  constructor(symbols: string);
  say(key: string, values?: Record<string, unknown>): string;
  name(symbol: string): string;
  one(symbol: string): string;
  many(symbol: string): string;
  series(items: (string | number)[], joint?: string): string;
}

declare class Note {
  root: HTMLElement;
  live: HTMLElement;
  text?: string | null;
  show(message: Message): void;
  reveal(message: Message): void;
}

declare class Latest {
  begin(): AbortSignal;
}

declare class Board {
  root: HTMLElement;
  squares: HTMLElement[];
  at: number;
  focus(square?: number, options?: FocusOptions): void;
  press(event: KeyboardEvent): boolean;
}

declare class Game {
  puzzle: Puzzle & { givens: string };
  shape: Shape;
  squares: string;
  cells: string;
  state: string;
  isOpen: boolean;
  knowsSolution: boolean;
  mistakes: number[];
  hints: number;
  past: string[];
  future: string[];
  told: string[];
  seen: boolean;
  outdated?: boolean;
  fits(squares: string): boolean;
}

declare const play: { game: Game | null; board: Board; note: Note; draw(): void; refresh(): void };
declare const solver: {
  shape: Shape;
  givens: string;
  cells: string;
  marks: Marks;
  board: Board;
  note: Note;
  thinking: Latest;
  set(shape: Shape, givens?: string, cells?: string): void;
  type(square: number, symbol: string): void;
  reshape(): void;
  noSolution(): Message;
};

declare function byId(id: string): HTMLElement;
declare function element(
  tag: string,
  attributes?: Record<string, unknown>,
  ...children: (Node | string)[]
): HTMLElement;
declare function enable(button: HTMLElement, enabled: unknown): void;
declare function onTap(button: HTMLElement, act: () => void): void;
declare function range(length: number): number[];
declare function isTable(value: unknown): value is Record<string, unknown>;
declare function isHelped(effort: Effort): boolean;
declare function isOver(game: { state: string }): boolean;
declare function placeOf(square: number, shape: Shape): Record<Direction, number>;

declare function say(key: string, values?: Record<string, unknown>): string;
declare function capital(text: string): string;
declare function chosenSymbols(): string;
declare function chosenWords(): Words;
declare function kindText(spec: Spec): string;
declare function timeText(ms: number): string;
declare function helpText(effort: Effort): string;
declare function table(caption: string, heads: string[], rows: (Node | string)[][]): HTMLElement;

declare function today(): string;
declare function daysBetween(first: string, last: string): number;
declare function dayAt(ms: number): string;
declare function dayOf(id: string, side: number): string | undefined;
declare function dayText(day: string, month?: string, more?: Intl.DateTimeFormatOptions): string;
declare function dailyId(day: string, side: number): string;
declare function dailyTitle(day: string): string;

declare function readLink(text: string): Link;
declare function gridLink(purpose: string, shape: Shape, givens: string, cells?: string): string;
declare function unpack(text: string, squares: number): string | null;
declare function glyph(held: string): string;
declare function announce(text: string): void;
declare function visit(name: string): void;
declare function head(puzzle: Puzzle): void;
declare function drawResults(): void;
declare function decide(
  shape: Shape,
  cells: string,
  seconds: number,
  signal: AbortSignal,
): Promise<Decision>;
declare function hintFor(
  position: Pick<Game, "shape" | "cells" | "puzzle" | "mistakes">,
  fillIn: (fills: Fill[]) => void,
): { marks?: Marks; note: Message };
declare const SOLVER_SECONDS: number;
