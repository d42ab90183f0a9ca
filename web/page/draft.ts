/** A board that is being entered or checked. It becomes a game only when the user is done. */

import type { Picture } from "./pictures.js";
import { type Facts, goalExample, inspect } from "./rules.js";
import type { Rows } from "./tileslide.js";

export class Draft {
  readonly goal: string;
  readonly picture?: Picture;
  /** A board that meets the goal, and so has the tiles to place. */
  readonly example: Rows;
  /** A cell is `null` until a tile is put there. */
  cells: (number | null)[];
  /** The cell that waits for its partner in a swap. */
  picked?: number;
  /** The cells to look at twice. */
  doubtful: number[] = [];
  /** What the user is told beside the verdict. */
  remark = "";
  readonly #earlier: (number | null)[][] = [];

  constructor(size: string, goal: string, picture?: Picture, board?: Rows) {
    this.goal = goal;
    this.picture = picture;
    this.example = goalExample(goal, size).board;
    this.cells = board?.flat() ?? this.example.flat().map(() => null);
  }

  /** The tile whose cell is asked for: they come in order, and the blank gets the cell that is left. */
  get next(): number | undefined {
    const tiles = this.example
      .flat()
      .filter(Boolean)
      .sort((a, b) => a - b);
    return tiles[this.cells.filter((cell) => cell !== null).length];
  }

  /** The rows, once every cell is filled. */
  get board(): Rows | undefined {
    if (this.next !== undefined) return undefined;
    return this.example.map((row, y) => row.map((_, x) => this.cells[y * row.length + x] ?? 0));
  }

  get facts(): Facts | undefined {
    return this.board && inspect(this.board, this.goal);
  }

  get canUndo(): boolean {
    return this.#earlier.length > 0;
  }

  /** Puts the next tile in an empty cell or, on a full board, picks a cell or swaps two. */
  touch(cell: number): void {
    const { cells, next, picked } = this;
    if (next !== undefined) {
      if (cells[cell] === null) this.#change(cells.with(cell, next));
      if (this.next === undefined) this.cells = this.cells.map((tile) => tile ?? 0);
    } else if (picked === undefined || picked === cell) {
      this.picked = picked === cell ? undefined : cell;
    } else {
      this.#change(cells.with(cell, cells[picked] ?? 0).with(picked, cells[cell] ?? 0));
      this.doubtful = this.doubtful.filter((other) => other !== cell && other !== picked);
    }
  }

  clear(): void {
    this.#change(this.cells.map(() => null));
    this.doubtful = [];
  }

  undo(): void {
    this.cells = this.#earlier.pop() ?? this.cells;
    this.picked = undefined;
  }

  #change(cells: (number | null)[]): void {
    this.#earlier.push(this.cells);
    [this.cells, this.picked, this.remark] = [cells, undefined, ""];
  }
}
