/** What the page is doing, and all that its controls can ask for. It knows nothing of elements. */

import { addressOf } from "./address.js";
import type { Background, Listener } from "./background.js";
import { Game, goalBoard, sizeOf } from "./game.js";
import { format, type Progress, type Rows, read } from "./tileslide.js";

/** Above this the numbers are too small to read. */
export const MAX_SIDE = 20;
export const NAMED_GOALS = ["last", "first", "snail"];
/** Larger boards can rarely be proven, so their search gets this long, whatever the device. */
const ALWAYS_PROVEN_CELLS = 16;
const FIRST_SECONDS = 1.5;
/** How long "Look for shorter" looks. */
const LONGER_SECONDS = 10;

/** Work that ends within this many milliseconds shows no progress. */
const PATIENCE = 150;

/** Where on the page a message belongs. */
export type Place = "board" | "paste" | "goal";

export class Session {
  game: Game;
  /** The worker's job, if anyone waits for it. */
  work?: { call: "solve" | "generate"; isSlow: boolean; progress?: Progress };
  /** After Cancel nothing is solved until that is asked for. */
  isCancelled = false;
  showsSolution = false;
  showsHint = false;
  isArranging = false;
  /** While arranging: the tile that waits for its partner in a swap. */
  picked?: number;
  fault?: { place: Place; message: string };
  /** Milliseconds a move. */
  pace = 320;
  #player?: number;
  readonly #background: Background;
  readonly #onChange: () => void;

  constructor(game: Game, background: Background, onChange: () => void) {
    this.game = game;
    this.#background = background;
    this.#onChange = onChange;
  }

  get isPlaying(): boolean {
    return this.#player !== undefined;
  }

  /** Starts on a board, and puts it into the address. Throws if it cannot be played. */
  open(board: Rows, goal: string, address: "push" | "replace" = "push"): void {
    if (Math.max(board.length, board[0]?.length ?? 0) > MAX_SIDE) {
      throw new Error(
        `this page takes up to ${MAX_SIDE} cells a side; the board is ${sizeOf(board)}`,
      );
    }
    const canonical = NAMED_GOALS.includes(goal) ? goal : format(goalBoard(goal, sizeOf(board)));
    this.game = new Game(board, canonical);
    const url = addressOf(board, canonical);
    if (url !== location.href) history[`${address}State`](null, "", url);
    this.isCancelled = this.showsSolution = false;
    this.picked = undefined;
    this.#settle();
    this.#search();
  }

  /** Runs an action on the user's text, and shows its error if it has one. */
  attempt(place: Place, action: () => void): void {
    try {
      action();
    } catch (error) {
      this.fault = { place, message: error instanceof Error ? error.message : String(error) };
      this.#onChange();
    }
  }

  paste(text: string): void {
    let board: Rows;
    try {
      board = read(text);
    } catch (error) {
      // The shape that is chosen settles what the text leaves open, as `--size` does.
      try {
        board = read(text, sizeOf(this.game.board));
      } catch {
        throw error;
      }
    }
    this.open(board, this.#goalFor(sizeOf(board)));
  }

  /** Level 0 is a uniformly random board. Levels 1 to 3 are at a distance that suits the shape. */
  shuffle(width: number, height: number, level: number): void {
    const size = `${width}x${height}`;
    const goal = this.#goalFor(size);
    if (this.isArranging && size !== sizeOf(this.game.board)) {
      this.open(goalBoard(goal, size), goal);
      return;
    }
    const distance = level ? level * (Math.min(width * height, 16) - 2) : undefined;
    this.isArranging = false;
    this.#settle();
    const listener = this.#await("generate", (board: Rows) => this.open(board, goal));
    this.#background.start({ call: "generate", size, options: { goal, distance } }, listener);
  }

  toggleArranging(): void {
    this.isArranging = !this.isArranging;
    this.open(this.game.board, this.game.goal);
  }

  /** A click on a tile: it is pushed, or, while arranging, picked or swapped. */
  touch(tile: number): void {
    const other = this.picked;
    if (!this.isArranging) {
      this.move(this.game.movesToPush(tile));
    } else if (other === undefined) {
      this.picked = tile;
      this.#onChange();
    } else {
      const swapped = (cell: number): number =>
        cell === tile ? other : cell === other ? tile : cell;
      const board = this.game.board.map((row) => row.map(swapped));
      this.open(board, this.game.goal, "replace");
    }
  }

  move(moves: string): void {
    if (this.isArranging || !this.game.isLegal(moves)) return;
    const wasSearching = this.work?.call === "solve";
    const keptToPlan = this.game.move(moves);
    this.#settle();
    if (wasSearching || !keptToPlan) this.#search();
    else this.#onChange();
  }

  /** Shows the solution or a hint, as soon as there is one. */
  reveal(what: "showsSolution" | "showsHint"): void {
    if (this.isArranging) this.toggleArranging();
    if (what === "showsHint") this.#pause();
    this[what] = true;
    const resumes = this.isCancelled && what === "showsSolution";
    if (!this.work && (resumes || !this.game.plan)) {
      this.isCancelled = false;
      this.#search();
    }
    this.#onChange();
  }

  lookLonger(): void {
    this.#settle();
    this.isCancelled = false;
    this.#search(LONGER_SECONDS);
  }

  cancel(): void {
    const wasSolving = this.work?.call === "solve";
    this.#background.cancel();
    this.#settle();
    // The first path that the solver finds costs nothing, and is better than none.
    if (wasSolving && !this.game.plan) this.#search(0);
    this.isCancelled = true;
    this.#onChange();
  }

  seek(at: number): void {
    this.#settle();
    this.game.seek(at);
    this.#onChange();
  }

  togglePlaying(): void {
    const wasPlaying = this.isPlaying;
    this.#settle();
    if (!wasPlaying && this.game.plan?.moves) {
      if (this.game.movesLeft === 0) this.game.seek(0);
      else this.#advance();
      if (this.game.movesLeft) this.#playOn();
    }
    this.#onChange();
  }

  /** A custom goal fits only its own shape. */
  #goalFor(size: string): string {
    const { goal, board } = this.game;
    return NAMED_GOALS.includes(goal) || size === sizeOf(board) ? goal : "last";
  }

  #playOn(): void {
    this.#player = setTimeout(() => {
      this.#advance();
      if (this.game.movesLeft) this.#playOn();
      else this.#pause();
      this.#onChange();
    }, this.pace);
  }

  #advance(): void {
    this.game.seek((this.game.plan?.at ?? 0) + 1);
  }

  #pause(): void {
    clearTimeout(this.#player);
    this.#player = undefined;
  }

  /** Ends whatever belonged to the board as it was. */
  #settle(): void {
    this.#pause();
    this.#background.giveUp();
    this.work = this.fault = undefined;
    this.showsHint = false;
  }

  /** Has the present board solved, if there is anything to learn from that. */
  #search(timeLimit?: number): void {
    const { board, goal, facts, plan } = this.game;
    if (facts.unsolvable || plan?.optimal || this.isArranging || this.isCancelled) {
      this.#onChange();
      return;
    }
    this.#pause();
    if (board.flat().length > ALWAYS_PROVEN_CELLS) timeLimit ??= FIRST_SECONDS;
    const start = performance.now();
    this.#background.start(
      { call: "solve", board, options: { goal, timeLimit } },
      this.#await("solve", (answer) => {
        if (answer.status === "solved") this.game.adopt(answer);
        else this.fault = { place: "board", message: answer.reason };
        performance.measure("solve", { start });
      }),
    );
  }

  #await<Result>(call: "solve" | "generate", use: (result: Result) => void): Listener<Result> {
    const finish = (end: () => void): void => {
      this.work = undefined;
      end();
      this.#onChange();
    };
    const work: Session["work"] = { call, isSlow: false };
    this.work = work;
    setTimeout(() => {
      work.isSlow = true;
      if (this.work === work) this.#onChange();
    }, PATIENCE);
    this.#onChange();
    return {
      onProgress: (progress) => {
        work.progress = progress;
        this.#onChange();
      },
      onResult: (result) => finish(() => use(result)),
      onError: (message) =>
        finish(() => {
          this.fault = { place: "board", message };
        }),
    };
  }
}
