/** Checks what callers pass, and gives the WebAssembly nothing but text. Other values could trap. */

type Check = (value: unknown, name: string, size?: string) => string;
type Report = (json: string) => void;

const BLANKS: unknown[] = [null, undefined, "", " "];

let isLoaded = false;
let isRunning = false;

export function markLoaded(): void {
  isLoaded = true;
}

function refuse(name: string, wanted: string, value: unknown): never {
  const kind = isList(value) ? `a list of ${value.length}` : typeof value;
  const isPlain = value === null || !["object", "function", "symbol"].includes(typeof value);
  const shown =
    typeof value === "string" ? JSON.stringify(value.slice(0, 20)) : isPlain ? value : kind;
  throw new Error(`${name} has to be ${wanted}, not ${shown}`);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** The WebAssembly has no Unicode tables, so full-width digits and the like become plain here. */
const folded = (text: string): string => text.replace(/^\ufeff/, "").normalize("NFKC");

const text: Check = (value, name) =>
  typeof value === "string" ? value : refuse(name, "text", value);

const flag: Check = (value, name) =>
  typeof value === "boolean" ? `${value}` : refuse(name, "true or false", value);

export const sizeText: Check = (value, name) => {
  if (isList(value) && value.length === 2)
    return Array.from(value, (side) => sizeText(side, name)).join("x");
  const isPlain = typeof value === "string" || typeof value === "number";
  return isPlain ? folded(`${value}`) : refuse(name, 'a size such as 4 or "4x3"', value);
};

/** Text, rows, or a flat list, whose rows are as long as `size` or a square makes them. */
export function boardText(value: unknown, name: string, size?: string): string {
  if (typeof value === "string") return folded(value);
  if (!isList(value) || value.length === 0) refuse(name, "text, rows or a list of cells", value);
  const cell = (item: unknown): string => {
    if (BLANKS.includes(item)) return "0";
    const isWord = typeof item === "string" && /^\s*[^\s/,;]+\s*$/.test(item);
    const isTile = typeof item === "bigint" || (Number.isInteger(item) && Number(item) >= 0);
    return isWord || isTile
      ? folded(`${item}`).trim()
      : refuse(`a cell of ${name}`, "a tile's number or the blank", item);
  };
  const items = Array.from(value);
  if (items.every(isList)) return items.map((row) => Array.from(row, cell).join(" ")).join("/");
  const [cells, width] = [
    items.map(cell),
    size ? Number.parseInt(size, 10) : Math.sqrt(items.length),
  ];
  if (!(Number.isInteger(width) && width > 1 && cells.length % width === 0)) {
    throw new Error(
      `${name} has ${cells.length} cells, which make no ${size ?? "square"} board: give rows, or the option size`,
    );
  }
  return cells.map((tile, at) => (at === 0 ? "" : at % width ? " " : "/") + tile).join("");
}

/** Text, a tile's number, a hint, a solution, or a list of those. Says whether all are numbers. */
function movesText(value: unknown): { moves: string; areTiles: boolean } {
  const one = (item: unknown): string => {
    const { move, moves } = Object(item);
    const given = move ?? moves ?? item;
    const isPlain = typeof given === "string" || typeof given === "number";
    return isPlain
      ? folded(`${given}`)
      : refuse("moves", "text, a tile's number, a hint, a solution or a list", item);
  };
  const items = isList(value) ? Array.from(value) : [value];
  return {
    moves: items.map(one).join(" "),
    areTiles: items.length > 0 && items.every((item) => typeof item === "number"),
  };
}

/** A picture's bytes, width and corners. */
export function pixelsOf(value: unknown, name: string): [Uint8Array, number, Float32Array] {
  const { data, width, corners = [] } = Object(value);
  if (!(ArrayBuffer.isView(data) && Number.isInteger(width) && width === width >>> 0))
    refuse(name, "pixels, as { data, width }", value);
  const numbers = Array.isArray(corners) ? corners.flat() : [corners];
  if (![0, 8].includes(numbers.length) || !numbers.every(Number.isFinite)) {
    refuse(`${name}.corners`, "four pairs of x and y", corners);
  }
  return [
    new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
    width,
    Float32Array.from(numbers),
  ];
}

const CHECKS = {
  size: sizeText,
  goal: boardText,
  metric: text,
  prefer: text,
  notation: text,
  to: text,
  board: boardText,
  optimal: flag,
  stages: flag,
  invert: flag,
  simplify: flag,
  timeLimit: (value, name) =>
    Number.isFinite(value) && Number(value) >= 0
      ? `${value}`
      : refuse(name, "a number of seconds", value),
  distance: (value, name) => {
    const ends = isList(value) ? Array.from(value) : [value, value];
    const isGood =
      ends.length === 2 && ends.every((end) => typeof end === "number" && end === end >>> 0);
    return isGood
      ? ends.join(" ")
      : refuse(name, "a whole number of moves, or the least and the most", value);
  },
  seed: (value, name) =>
    typeof value === "bigint" || Number.isInteger(value)
      ? `${BigInt.asUintN(64, BigInt(value as number))}`
      : refuse(name, "a whole number", value),
  onProgress: (value, name) =>
    typeof value === "function" ? "" : refuse(name, "a function", value),
} satisfies Record<string, Check>;

type Name = keyof typeof CHECKS;

/** Every function takes these, so that a game can pass one object to all. */
const COMMON: Name[] = ["goal", "size", "metric", "prefer", "optimal", "timeLimit", "onProgress"];

/** The options of one call, as text. */
export class Call {
  readonly options: Partial<Record<Name, string>> = {};
  readonly #report?: Report;

  constructor(options: unknown, own: Name[] = []) {
    if (typeof options !== "object" || isList(options)) refuse("options", "an object", options);
    const given: Record<string, unknown> = { ...options };
    const known = [...COMMON, ...own];
    const unknown = Object.keys(given).find((name) => !known.includes(name as Name));
    if (unknown !== undefined) {
      throw new Error(`there is no option ${unknown} here, only ${known.join(", ")}`);
    }
    const size = given.size == null ? undefined : sizeText(given.size, "size");
    for (const name of known.filter((name) => given[name] != null)) {
      this.options[name] = CHECKS[name](given[name], name, size);
    }
    const { onProgress } = given;
    if (typeof onProgress === "function") this.#report = (json) => onProgress(JSON.parse(json));
  }

  /** Moves that are all numbers name tiles, unless a notation is given. */
  moves(value: unknown): string {
    const { moves, areTiles } = movesText(value);
    if (areTiles) this.options.notation ??= "numbers";
    return moves;
  }

  /** Calls the WebAssembly about a board. */
  on<T>(board: unknown, work: (board: string, options: string, report?: Report) => string): T {
    const text = boardText(board, "board", this.options.size);
    return this.run((options, report) => work(text, options, report));
  }

  /** Calls the WebAssembly, and gives its JSON as a value with JavaScript's names. */
  run<T>(work: (options: string, report?: Report) => string): T {
    if (!isLoaded) throw new Error("the solver is not loaded yet: call `await init()` first");
    if (isRunning) throw new Error("onProgress must not call the solver");
    isRunning = true;
    try {
      const json = work(JSON.stringify(this.options), this.#report);
      // A quote inside a string is escaped, so this meets only keys.
      return JSON.parse(
        json.replace(/[{,]"[a-z_]+":/g, (key) =>
          key.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
        ),
      );
    } finally {
      isRunning = false;
    }
  }
}
