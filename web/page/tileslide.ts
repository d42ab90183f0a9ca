/**
 * The tileslide solver for JavaScript. Await `init` once; everything else is synchronous, so call
 * what searches from a worker where the page must stay responsive.
 * Bad input throws an `Error` that names the cause.
 */

import { call, markLoaded, pixelsOf } from "./calls.js";
import load, * as core from "./wasm/core.js";

/** A board's rows, with 0 for the blank. */
export type Rows = number[][];

/** A tile's number. The blank is 0, -1, `null`, `""` or `"x"`. */
export type Cell = number | string | null | undefined;

/** Rows, a flat list, or text in any form that the program reads, such as `"2 3 4/1 5 0/7 6 8"`. */
export type Board = ArrayLike<ArrayLike<Cell>> | ArrayLike<Cell> | string;

/** `4`, `"4x3"` or `[4, 3]`, width first. */
export type Size = number | string | readonly [number, number];

/** Where the tiles have to end up: a name, or a board, in which `"?"` is a free cell and tiles may
 * share a number. */
export type Goal =
  | ("last" | "first" | "snail" | "top-row" | "top-fringe" | "rows" | "fringes")
  | (string & {})
  | Exclude<Board, string>;

export interface BoardOptions {
  /** The default is `"last"`: 1, 2, ... and then the blank. Look-alike tiles are read only with it. */
  goal?: Goal;
  /** For a flat list that is not square. */
  size?: Size;
  /** One more way to write the blank, such as `16`. */
  blank?: number | string;
}

/** The way the blank goes. */
export type Move = "u" | "d" | "l" | "r";

/** How moves are written: `ulld`, `DR2U`, `4 3 2 1`, `4 down, 3 right`, `↓→→↑`, or the boards on the way. */
export type Notation = "blank" | "tile" | "numbers" | "words" | "arrows" | "boards";

/** Text, a hint, a solution, or a list. Numbers name the tiles to slide. */
export type Moves = string | number | Hint | Solution | ArrayLike<number | Hint | Board>;

export interface MovesOptions extends BoardOptions {
  /** The default is `"blank"`. */
  notation?: Notation;
}

/** What a long call is doing. `done` is the share of the present stage, from 0 to 1.
 * `nodesLeft` is a rough forecast for the whole of a hard proof. */
export type Progress =
  | { stage: "building"; done: number }
  | {
      stage: "searching";
      done: number;
      lowerBound: number;
      nodes: number;
      nodesLeft: number | null;
    }
  | { stage: "improving"; length: number; moves: string };

export interface SolveOptions extends BoardOptions {
  /** Under `"multi"` a run of one letter counts as one move. The default is `"single"`. */
  metric?: "single" | "multi";
  /** Of several shortest paths, the first in this order is given. The default is `"udlr"`. */
  prefer?: string;
  /** Give only an answer that is proven shortest, at any size. */
  optimal?: boolean;
  /** Seconds after which the best path found is given. 0 gives the first. */
  timeLimit?: number;
  /** Called at most ten times a second. It must not call this module. */
  onProgress?: (progress: Progress) => void;
}

export interface SearchOptions extends SolveOptions, MovesOptions {}

export interface PathOptions extends SearchOptions {
  /** Solve as a person does: the top row, then the left column, and so on. */
  stages?: boolean;
}

export interface Solution {
  status: "solved";
  /** The blank's moves, such as `"ulld"`. */
  moves: string;
  length: number;
  /** Whether the path is proven shortest. */
  optimal: boolean;
  /** No path is shorter than this. */
  lowerBound: number;
  /** The parts of the path, if it was asked for in stages. */
  stages?: { name: string; moves: string; length: number }[];
}

export interface NoSolution {
  status: "unsolvable" | "unknown";
  reason: string;
  /** If it is `"unknown"`, no path is shorter than this. */
  lowerBound?: number;
}

export type Answer = Solution | NoSolution;

export interface Hint {
  /** One letter, or under the metric `"multi"` a run of one. */
  move: `${Move}${string}`;
  /** The tile that this move slides; of several, the farthest. */
  tile: number;
  /** The length of the path that starts with it. */
  movesLeft: number;
  /** Whether that path is proven shortest. */
  optimal: boolean;
}

/** What a few seconds of search do not find is `null`. */
export interface Info {
  solvable: boolean;
  /** Why it is solvable or not, in plain words. */
  reason: string;
  lowerBound: number | null;
  distance: number | null;
  /** Every move that starts a shortest path. */
  nextMoves: string[] | null;
  shortestPaths: number | null;
}

export interface Verdict {
  board: Rows;
  moves: string;
  /** Whether the moves reach the goal, or the reply rightly claims that none do. */
  correct: boolean;
  /** Present if the reply says that there is no solution. */
  claimsUnsolvable?: true;
  reachesGoal: boolean;
  /** `null` if the moves are unreadable, or name a tile that cannot be played. */
  length: number | null;
  /** The shortest length, if there is one and a few seconds find it. */
  shortest: number | null;
  /** Why the answer is not correct. */
  reason?: string;
  /** A notation in which they would not. */
  otherNotation?: Notation;
  /** The first move that cannot be played, from 1. */
  failedMove: number | null;
  /** The board after the moves that can be played, and its distance. */
  endBoard: Rows | null;
  endDistance: number | null;
}

/** Moves are counted from 1. */
export interface Review extends Verdict {
  /** The moves that did not bring the goal nearer, or `null` if the distances cost too much. */
  mistakes: number[] | null;
  /** With `mistakes`, every move. `best` lists those that would have lost nothing. */
  steps: { move: string; movesLeft: number; lost: number; best: string[] }[];
  /** Above 16 cells, or without `mistakes`, the stretches that have a shorter replacement. */
  shortcuts: { first: number; last: number; better: string; saved: number }[];
}

export interface RewriteOptions extends MovesOptions {
  /** Another notation for the result. */
  to?: Notation;
  /** Give the moves that take them back. */
  invert?: boolean;
  /** Drop the moves that undo each other. */
  simplify?: boolean;
  /** Where the moves start. `"numbers"`, `"words"` and `"boards"` need it. */
  board?: Board;
}

export interface GenerateOptions
  extends Pick<SolveOptions, "goal" | "metric" | "timeLimit" | "onProgress"> {
  /** The length of the shortest solution, or its least and greatest. Else any solvable board. */
  distance?: number | readonly [number, number];
  /** Or so many random moves from the goal, at any size. The board is never solved. */
  scramble?: number | readonly [number, number];
  /** Keeps the blank in its goal cell. The board is never solved. */
  blankHome?: boolean;
  /** With `count`, no board comes twice. */
  unique?: boolean;
  /** The same seed, be it a number or text such as a date, gives the same board. The default is a random one. */
  seed?: number | bigint | string;
}

/** Four bytes for each pixel, as in an `ImageData`. */
export interface Pixels {
  data: Uint8Array | Uint8ClampedArray;
  width: number;
  /** The x and y of the board's corners, clockwise from its top left. Without them it fills the picture. */
  corners?: readonly (readonly [number, number])[];
}

/** Cells are counted from 0, in reading order. */
export interface Matching {
  /** Tiles are numbered as the finished picture is read. */
  board: Rows;
  goal: string;
  /** The cells that a person should check. */
  doubtful: number[];
  /** If the best match is unsolvable, its least certain cells. They have been swapped, unless that goes against the pictures. */
  suspects: [number, number] | null;
  /** Groups of cells whose tiles look the same. */
  alike: number[][];
  /** The other solvable boards that differ only in the order of those, the likeliest first. */
  others: Rows[];
  /** False if the pictures hardly match, so that the board means nothing. */
  isMatch: boolean;
}

/** Where a board is in a screenshot. */
export interface BoardPlace {
  /** As in `Pixels`. */
  corners: [number, number][];
  size: [width: number, height: number];
}

/** As much of Node's `process` as loading takes. An import would trouble bundlers. */
declare const process: { getBuiltinModule(name: "fs"): { readFileSync(file: URL): BufferSource } };

/** Loads the WebAssembly: from beside this file, or from the URL, bytes or module given. */
export async function init(wasm?: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  const source = wasm ?? new URL("core_bg.wasm", import.meta.url);
  const isFile = source instanceof URL && source.protocol === "file:" && "process" in globalThis;
  await load({
    module_or_path: isFile ? process.getBuiltinModule("fs").readFileSync(source) : source,
  });
  markLoaded();
}

/** A board as text: `1 2 3/4 5 6/7 8 0`. Text stays as it is. */
export function format(board: Board | Goal): string {
  return typeof board === "string" ? board : call(core.format, { board: board ?? null });
}

/** The one board in a text. `size`, such as `"3x2"`, settles a shape that the text leaves open. */
export function read(board: Board, size?: Size, options: BoardOptions = {}): Rows {
  return call(core.read, size == null ? { board } : { board, size }, options);
}

/** The board after some moves. */
export function play(board: Board, moves: Moves, options: MovesOptions = {}): Rows {
  return call(core.play, { board, moves }, options, ["notation"]);
}

/** Whether the board is at the goal. */
export function isSolved(board: Board, options: BoardOptions = {}): boolean {
  return call(core.inspect, { board }, options).solved;
}

/** Whether the board can reach the goal. It takes no search. */
export function isSolvable(board: Board, options: BoardOptions = {}): boolean {
  return call(core.inspect, { board }, options).unsolvable === null;
}

/** A path to the goal. Without a time limit it is shortest up to 16 cells, and short above. */
export function solve(board: Board, options: PathOptions = {}): Answer {
  return call(core.solve, { board }, options, ["notation", "stages"]);
}

/** Every shortest path, each found when it is asked for. Throws if one takes more than `timeLimit`. */
export function* solutions(board: Board, options: SearchOptions = {}): Generator<Solution> {
  const search = call(core.solutions, { board }, options, ["notation"]);
  try {
    for (;;) {
      const answer: Answer | null = call(() => search.advance(), {});
      if (answer?.status === "unknown") throw new Error(answer.reason);
      if (answer?.status !== "solved") return;
      yield answer;
    }
  } finally {
    search.free();
  }
}

/** A solution as numbered steps for a real puzzle. Throws if there is none. */
export function guide(board: Board, options: Omit<PathOptions, "notation"> = {}): string {
  return call(core.guide, { board }, options, ["stages"]);
}

/** The next move. Following hints reaches the goal, at any size and time limit. It is `null` if there
 * is no move to give: `isSolved` and `isSolvable` say why. */
export function hint(board: Board, options: SolveOptions = {}): Hint | null {
  return call(core.hint, { board }, options);
}

/** The verdict, the distance, the best next moves and the number of shortest paths. */
export function info(board: Board, options: SearchOptions = {}): Info {
  return call(core.info, { board }, options, ["notation"]);
}

/** Whether some moves take the board to the goal, and how well. They may be a model's whole reply. */
export function verify(board: Board, moves: Moves, options: SearchOptions = {}): Verdict {
  return call(core.grade.bind(null, false), { board, moves }, options, ["notation"]);
}

/** The verdict, and where the moves lost ground. Throws if they are unreadable. */
export function review(board: Board, moves: Moves, options: SearchOptions = {}): Review {
  const result: Review = call(core.grade.bind(null, true), { board, moves }, options, ["notation"]);
  if (result.endBoard === null && !result.claimsUnsolvable) throw new Error(result.reason);
  return result;
}

/** A solution that is no longer than the given one. Throws if that misses the goal. */
export function improve(board: Board, moves: Moves, options: SearchOptions = {}): Solution {
  return call(core.improve, { board, moves }, options, ["notation"]);
}

/** Moves inverted, without those that undo each other, or in another notation. */
export function rewrite(moves: Moves, options: RewriteOptions = {}): string {
  return call(core.rewrite, { moves }, options, ["notation", "to", "invert", "simplify", "board"]);
}

/** The board that some moves solve, as players share a solution without its scramble. */
export function fromSolution(moves: Moves, size: Size, options: MovesOptions = {}): Rows {
  return call(core.from_solution, { moves, size }, options, ["notation"]);
}

/** A solvable board, or with `count` a list of them. */
export function generate(size: Size, options: GenerateOptions & { count: number }): Rows[];
export function generate(size: Size, options?: GenerateOptions): Rows;
export function generate(
  size: Size,
  options: GenerateOptions & { count?: number } = {},
): Rows | Rows[] {
  const seed = options?.seed ?? Math.floor(Math.random() * 2 ** 53);
  const own = ["distance", "scramble", "blankHome", "count", "unique", "seed"] as const;
  const boards = call(core.generate, { size, seed }, options, [...own]);
  return options?.count == null ? boards[0] : boards;
}

/** Finds which tile of the finished picture is in each cell of the scrambled one. */
export function matchPictures(scrambled: Pixels, finished: Pixels, size: Size): Matching {
  const [first, second] = [pixelsOf(scrambled, "scrambled"), pixelsOf(finished, "finished")];
  return call(
    (values) => core.match_pictures(new core.Pixels(...first), new core.Pixels(...second), values),
    { size },
  );
}

/** Finds the board in an upright screenshot by its finished picture, or gives `null`. */
export function findBoard(scrambled: Pixels, finished: Pixels, size?: Size): BoardPlace | null {
  const [first, second] = [pixelsOf(scrambled, "scrambled"), pixelsOf(finished, "finished")];
  return call(
    (values) => core.find_board(new core.Pixels(...first), new core.Pixels(...second), values),
    size == null ? {} : { size },
  );
}
