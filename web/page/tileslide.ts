/**
 * The tileslide solver for JavaScript. Await `init` once; everything else is synchronous, so call
 * `solve`, `hint` and `generate` from a worker where the page must stay responsive.
 * Bad input throws an `Error` with the message that the program would print.
 */

import load, * as core from "./wasm/core.js";

/** A board's rows, with 0 for the blank. */
export type Rows = number[][];

/** Rows, or text in any form that the program reads, such as `"2 3 4/1 5 0/7 6 8"`. */
export type Board = readonly (readonly number[])[] | string;

/** Where the tiles have to end up: a name, or a board, in which `"?"` is a free cell and tiles may
 * share a number. */
export type Goal =
  | ("last" | "first" | "snail" | "top-row" | "top-fringe" | "rows" | "fringes")
  | (string & {})
  | readonly (readonly (number | "?")[])[];

/** A board with look-alike tiles can be read only with its goal. */
export interface BoardOptions {
  goal?: Goal;
}

/** The way the blank goes. */
export type Move = "u" | "d" | "l" | "r";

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
  | { stage: "improving"; length: number };

export interface SolveOptions {
  /** The default is `"last"`: 1, 2, ... and then the blank. */
  goal?: Goal;
  /** Under `"multi"` a run of one letter counts as one move. The default is `"single"`. */
  metric?: "single" | "multi";
  /** Give only an answer that is proven shortest, at any size. */
  optimal?: boolean;
  /** Seconds after which the best path found is given. 0 gives the first. */
  timeLimit?: number;
  /** Called at most ten times a second. It must not call this module. */
  onProgress?: (progress: Progress) => void;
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
}

export interface NoSolution {
  status: "unsolvable" | "unknown";
  reason: string;
  /** If it is `"unknown"`, no path is shorter than this. */
  lowerBound?: number;
}

export type Answer = Solution | NoSolution;

export interface Hint {
  move: Move;
  /** The tile that this move slides. */
  tile: number;
  /** The length of the path that starts with it. */
  movesLeft: number;
  /** Whether that path is proven shortest. */
  optimal: boolean;
}

export interface GenerateOptions {
  goal?: Goal;
  /** The length of the shortest solution, or its least and greatest. Else any solvable board. */
  distance?: number | readonly [number, number];
  /** The same seed gives the same board. The default is a random one. */
  seed?: number | bigint;
  onProgress?: (progress: Progress) => void;
}

/** Loads the WebAssembly: from beside this file, or from the URL, bytes or module given. */
export async function init(wasm?: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  await load(wasm === undefined ? undefined : { module_or_path: wasm });
}

/** A board as text: `1 2 3/4 5 6/7 8 0`. Text stays as it is. */
export function format(board: Board | Goal): string {
  return typeof board === "string" ? board : board.map((row) => row.join(" ")).join("/");
}

/** The one board in a text. `size`, such as `"3x2"`, settles a shape that the text leaves open. */
export function read(text: string, size?: string, { goal = "last" }: BoardOptions = {}): Rows {
  return JSON.parse(core.read(text, size, format(goal)));
}

/** The board after some moves of the blank. */
export function play(board: Board, moves: string, { goal = "last" }: BoardOptions = {}): Rows {
  return JSON.parse(core.play(format(board), moves, format(goal)));
}

/** A path to the goal. Without a time limit it is shortest up to 16 cells, and short above. */
export function solve(board: Board, options: SolveOptions = {}): Answer {
  const { goal = "last", metric = "single", optimal = false, timeLimit, onProgress } = options;
  const report = reporter(onProgress);
  const settings = Object.entries({ metric, optimal: Boolean(optimal) })
    .flat()
    .map(String);
  const answer = JSON.parse(core.solve(format(board), format(goal), settings, timeLimit, report));
  const { lower_bound: lowerBound, ...rest } = answer;
  return lowerBound === undefined ? rest : { ...rest, lowerBound };
}

/** The first move of `solve`'s path, or `null` if the board is solved or no path was found. */
export function hint(board: Board, options: SolveOptions = {}): Hint | null {
  const answer = solve(board, options);
  if (answer.status !== "solved") return null;
  const move = answer.moves.slice(0, 1) as Move;
  const [tile] = core.tiles_moved(format(board), move, format(options.goal ?? "last"));
  return tile ? { move, tile, movesLeft: answer.length, optimal: answer.optimal } : null;
}

/** A solvable board of a size such as `4` or `"4x3"`, width first. */
export function generate(size: number | string, options: GenerateOptions = {}): Rows {
  const { goal = "last", distance, seed = Math.floor(Math.random() * 2 ** 53) } = options;
  const range = typeof distance === "number" ? [distance, distance] : (distance ?? []);
  if (!range.every((moves) => moves === moves >>> 0)) {
    throw new Error("a distance is a whole number of moves");
  }
  const report = reporter(options.onProgress);
  const [nearest, farthest] = range;
  return JSON.parse(
    core.generate(`${size}`, format(goal), BigInt(seed), nearest, farthest, report),
  );
}

function reporter(onProgress?: (progress: Progress) => void): ((json: string) => void) | undefined {
  return onProgress && ((json) => onProgress(JSON.parse(json)));
}
