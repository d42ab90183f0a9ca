/** Checks options and moves, so that no value can trap the WebAssembly. `src/call.rs` checks boards and goals. */

type Check = (value: unknown, name: string) => unknown;

/** All boards of one call are held at once. */
const MAX_COUNT = 1_000_000;

let isLoaded = false;
let isRunning = false;

export function markLoaded(): void {
  isLoaded = true;
}

function refuse(name: string, wanted: string, value: unknown): never {
  const kind = isList(value) ? `a list of ${value.length}` : typeof value;
  const isShown = value === null || !["object", "function", "symbol"].includes(typeof value);
  const shown =
    typeof value === "string" ? JSON.stringify(value.slice(0, 20)) : isShown ? value : kind;
  throw new Error(`${name} has to be ${wanted}, not ${shown}`);
}

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

const isPlain = (value: unknown): boolean => typeof value === "string" || typeof value === "number";
const itemsOf = (value: unknown): unknown[] => (isList(value) ? Array.from(value) : [value]);

const ofType =
  (type: string, wanted: string): Check =>
  (value, name) =>
    typeof value === type ? value : refuse(name, wanted, value);
const text = ofType("string", "text");
const flag = ofType("boolean", "true or false");

const size: Check = (value, name) => {
  const sides = isList(value) && value.length === 2 ? Array.from(value) : [value];
  return sides.every(isPlain) ? sides.join("x") : refuse(name, 'a size such as 4 or "4x3"', value);
};

const isWhole = (value: unknown): value is number =>
  typeof value === "number" && value === value >>> 0;

const range: Check = (value, name) => {
  const ends = isList(value) ? Array.from(value) : [value, value];
  return ends.length === 2 && ends.every(isWhole)
    ? ends
    : refuse(name, "a whole number of moves, or the least and the most", value);
};

/** One item of a list of moves, or of boards. */
function moveText(item: unknown): unknown {
  if (isList(item)) return `${JSON.stringify(Array.from(item))}\n`;
  const { move, moves } = Object(item);
  const given = move ?? moves ?? item;
  return isPlain(given)
    ? given
    : refuse("moves", "text, a tile's number, a hint, a solution or a list", item);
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
  board: (value) => value,
  goal: (value) => value,
  moves: (value) => itemsOf(value).map(moveText).join(" "),
  size,
  blank: (value, name) =>
    isPlain(value) ? String(value) : refuse(name, "a number or text", value),
  metric: text,
  prefer: text,
  notation: text,
  to: text,
  optimal: flag,
  stages: flag,
  invert: flag,
  simplify: flag,
  timeLimit: (value, name) =>
    Number.isFinite(value) && Number(value) >= 0
      ? value
      : refuse(name, "a number of seconds", value),
  distance: range,
  scramble: range,
  blankHome: flag,
  unique: flag,
  count: (value, name) =>
    isWhole(value) && value <= MAX_COUNT
      ? value
      : refuse(name, `a whole number up to ${MAX_COUNT}`, value),
  seed: (value, name) => {
    if (typeof value === "string") return value;
    return typeof value === "bigint" || Number.isInteger(value)
      ? String(BigInt.asUintN(64, BigInt(value as number)))
      : refuse(name, "a whole number or text", value);
  },
  onProgress: ofType("function", "a function"),
} satisfies Record<string, Check>;

type Name = keyof typeof CHECKS;
type Values = Partial<Record<Name, unknown>>;

/** Every function takes these, so that a game can pass one object to all. */
const COMMON: Name[] = [
  "goal",
  "size",
  "blank",
  "metric",
  "prefer",
  "optimal",
  "timeLimit",
  "onProgress",
];

/** Calls the WebAssembly with one object of the arguments and options. `own` are those beside the common ones. */
export function call<T>(
  work: (values: Values) => T,
  args: Values,
  options: unknown = {},
  own: Name[] = [],
): T {
  if (typeof options !== "object" || isList(options)) refuse("options", "an object", options);
  const [given, known] = [Object.entries({ ...options }), [...COMMON, ...own]];
  const unknown = given.find(([name]) => !known.includes(name as Name));
  if (unknown) throw new Error(`there is no option ${unknown[0]} here, only ${known.join(", ")}`);
  const values: Values = {};
  for (const [name, value] of [
    ...given.filter(([, value]) => value != null),
    ...Object.entries(args),
  ])
    values[name as Name] = CHECKS[name as Name](value, name);
  // Moves that are all numbers name tiles, unless a notation is given.
  if (values.moves && itemsOf(args.moves).every((item) => typeof item === "number"))
    values.notation ??= "numbers";

  if (!isLoaded) throw new Error("the solver is not loaded yet: call `await init()` first");
  if (isRunning) throw new Error("onProgress must not call the solver");
  isRunning = true;
  try {
    return work(values);
  } finally {
    isRunning = false;
  }
}
