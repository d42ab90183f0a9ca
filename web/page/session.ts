/** What the page is doing, and all that its controls can ask for. It knows nothing of elements. */

import { addressOf, readAddress } from "./address.js";
import type { Background } from "./background.js";
import { Draft } from "./draft.js";
import { Game } from "./game.js";
import { type Picture, pictureOf, TILED_SIDE } from "./pictures.js";
import {
  goalExample,
  movesToPush,
  type Puzzle,
  readWithNotes,
  sizeOf,
  straighten,
} from "./rules.js";
import { loadPicture, loadPlace, savePicture, savePlace } from "./storage.js";
import { type Pixels, type Progress, type Review, type Rows, read, rewrite } from "./tileslide.js";
import { count, GOAL_NAMES, messageOf } from "./words.js";
import type { Job, Results } from "./worker.js";

export const MAX_SIDE = 20;
export const FIRST_BOARD = "2 3 4/1 5 0/7 6 8";
/** Every board gets this many seconds for a first way, which is shown while the search goes on. */
const QUICK_SECONDS = 0.1;
/** Larger boards can rarely be proven, so their search has a limit, whatever the device. */
const ALWAYS_PROVEN_CELLS = 16;
const FIRST_SECONDS = 1.5;
/** How long "Look for shorter" looks. */
const LONGER_SECONDS = 10;
/** Work that ends within this many milliseconds shows no progress. */
const PATIENCE = 150;

/** Where on the page a message belongs. */
export type Spot = "board" | "paste" | "goal" | "picture" | "shots";

export class Session {
  game: Game;
  /** While the user arranges a board, the game waits. */
  draft?: Draft;
  picture?: Picture;
  /** The review of these moves from the start. */
  review?: { played: string; found: Review };
  /** The worker's job, if anyone waits for it. */
  work?: { call: Job["call"]; isSlow: boolean; progress?: Progress };
  isFollowing = false;
  inStages = false;
  showsHint = false;
  showsNumbers = false;
  /** Both last until the next action. */
  note = "";
  fault?: { spot: Spot; message: string };
  /** Milliseconds a move. */
  pace = 320;
  #player?: number;
  /** After Cancel, moves start no search. */
  #isCancelled = false;
  readonly #background: Background;
  readonly #show: () => void;

  constructor(background: Background, show: () => void) {
    this.game = new Game({ board: read(FIRST_BOARD), goal: "last", metric: "single" });
    this.#background = background;
    this.#show = show;
  }

  get isPlaying(): boolean {
    return this.#player !== undefined;
  }

  /** Runs what the user asked for, and shows the result, or the error at its spot. */
  act(action: () => void, spot: Spot = "board"): void {
    [this.note, this.fault, this.showsHint] = ["", undefined, false];
    this.#update(action, spot);
  }

  /** Starts on the puzzle in the address, where it was left. */
  openAddress(): void {
    const link = readAddress();
    const metric = link.metric === "multi" ? "multi" : "single";
    const attempt = (board: string, goal: string): string | undefined => {
      try {
        this.#begin({ board: read(board, undefined, { goal }), goal, metric }, "replace");
        return undefined;
      } catch (error) {
        return messageOf(error);
      }
    };
    const board = link.board ?? FIRST_BOARD;
    const first = attempt(board, link.goal);
    if (first === undefined) return;
    const second = attempt(board, "last");
    if (second === undefined)
      throw new Error(`The link's goal is damaged, so “${GOAL_NAMES.last}” is used: ${first}`);
    attempt(FIRST_BOARD, "last");
    throw new Error(`The link's board is damaged: ${second}`);
  }

  /** Starts afresh from the board as it stands, with some of the puzzle changed. */
  open(changes: Partial<Puzzle>): void {
    this.#begin({ ...this.game.puzzle, board: this.game.board, ...changes }, "push");
  }

  /** A pasted board has the usual goal, unless its text gives one or its look-alike tiles need this one. */
  paste(text: string, size: string): void {
    const { goal } = this.game.puzzle;
    const faults = [];
    // The shape that is chosen settles what the text leaves open.
    for (const options of [{}, { size }, { goal }]) {
      let found: ReturnType<typeof readWithNotes>;
      try {
        found = readWithNotes(text, options);
      } catch (error) {
        faults.push(error);
        continue;
      }
      this.#begin(
        { ...this.game.puzzle, board: found.board, goal: found.goal ?? options.goal ?? "last" },
        "push",
      );
      this.setPicture(undefined);
      const changed =
        goal === this.game.puzzle.goal
          ? []
          : [`the goal is now ${found.goal ?? `“${GOAL_NAMES.last}”`}`];
      this.note = [...found.notes, ...changed].map((note) => `Note: ${note}.`).join(" ");
      return;
    }
    throw faults[0];
  }

  /** Level 0 is a uniformly random board. Levels 1 to 3 are at a distance that suits the shape. */
  shuffle(width: number, height: number, level: number): void {
    const [size, goal] = [`${width}x${height}`, this.#goalFor(`${width}x${height}`)];
    const distance = level ? level * (Math.min(width * height, 16) - 2) : undefined;
    // A stage may be too near for any board to be that far from it.
    const from = goal in GOAL_NAMES ? goalExample(goal, size).board : goal;
    this.#pause();
    this.#start({ call: "generate", size, options: { goal: from, distance } }, (board) =>
      this.open({ board, goal }),
    );
  }

  setPicture(picture?: Picture): void {
    this.picture = picture;
    savePicture(addressOf(this.game.puzzle), picture);
  }

  /** Starts on an empty board, or on this one to check it. */
  arrange(size: string, board?: Rows): void {
    const swapped = board && this.game.facts.unsolvable?.swapped;
    this.#pause();
    this.draft = new Draft(size, this.#goalFor(size), this.picture, board);
    this.draft.doubtful = swapped?.map((tile) => board?.flat().indexOf(tile) ?? 0) ?? [];
  }

  discardDraft(): void {
    this.draft = undefined;
  }

  finishArranging(): void {
    if (!this.draft?.board) return;
    const { board, goal, picture } = this.draft;
    this.open({ board, goal });
    this.setPicture(picture);
  }

  /** Reads a board from pictures, for the user to check. */
  match(scrambled: Pixels, finished: Pixels, width: number, height: number): void {
    const [size, cell] = [`${width}x${height}`, Math.floor(TILED_SIDE / Math.max(width, height))];
    const picture = pictureOf(straighten(finished, cell * width, cell * height));
    this.#pause();
    this.#start(
      { call: "match", scrambled, finished, size },
      ({ board, goal, doubtful, suspects }) => {
        this.draft = new Draft(size, goal, picture, board);
        this.draft.doubtful = doubtful;
        if (doubtful.length > board.flat().length / 2) {
          this.draft.remark = "The pictures hardly match: check the size and the corners.";
        } else if (suspects) {
          this.draft.remark =
            "The best match was unsolvable, so two of the marked tiles may be swapped.";
        } else {
          this.draft.remark = doubtful.length ? "Check the marked cells." : "Every cell matches.";
        }
      },
      "shots",
    );
  }

  /** A tap on a cell: its tile is pushed or, while arranging, placed or swapped. */
  touch(cell: number): void {
    if (this.draft) this.draft.touch(cell);
    else this.move(this.movesToPush(cell));
  }

  movesToPush(cell: number): string {
    const { pieces } = this.game;
    return this.draft ? "" : movesToPush(pieces, pieces.flat()[cell] ?? 0);
  }

  move(moves: string): void {
    if (!moves) return;
    this.#pause();
    if (!this.game.move(moves)) this.#search();
  }

  undo(): void {
    this.#pause();
    (this.draft ?? this.game).undo();
  }

  redo(): void {
    this.#pause();
    this.game.redo();
  }

  restart(): void {
    this.#pause();
    this.game.restart();
    if (this.inStages || !this.game.course.hasWay) this.#search();
  }

  seek(at: number): void {
    this.#pause();
    this.game.seek(at);
  }

  step(): void {
    this.#pause();
    this.#advance();
  }

  /** Shows the way or its next move, as soon as there is one. */
  reveal(what: "isFollowing" | "showsHint"): void {
    this[what] = true;
    if (this.work || (this.game.course.hasWay && !this.#isCancelled)) return;
    this.#isCancelled = false;
    this.#search();
  }

  closeSolution(): void {
    this.#pause();
    this.isFollowing = false;
  }

  setStages(inStages: boolean): void {
    [this.inStages, this.#isCancelled] = [inStages, false];
    this.game.dropStages();
    this.#search();
  }

  lookLonger(): void {
    const total = (): number => this.game.split(this.game.course.moves).length;
    const before = total();
    this.#pause();
    this.#isCancelled = false;
    this.#solve(this.#isSmall() ? undefined : LONGER_SECONDS, () => {
      const saved = before - total();
      this.note =
        saved > 0 ? `Found a way that saves ${count(saved)}.` : "No shorter way was found.";
    });
  }

  reviewMoves(): void {
    const { played, puzzle } = this.game;
    const options = { goal: puzzle.goal, metric: puzzle.metric, notation: "words" as const };
    const moves = rewrite(played, { board: puzzle.board, goal: puzzle.goal, to: "words" });
    this.#pause();
    this.#start({ call: "review", board: puzzle.board, moves, options }, (found) => {
      this.review = { played, found };
    });
  }

  cancel(): void {
    const call = this.work?.call;
    this.#background.cancel();
    this.work = undefined;
    this.#isCancelled ||= call === "solve";
    this.note = call === "solve" ? "Cancelled. The best way so far is kept." : "Cancelled.";
    // The first way that the solver finds costs nothing, and is better than none.
    if (!this.game.course.hasWay && !this.game.facts.unsolvable) this.#solve(0);
  }

  togglePlaying(): void {
    const wasPlaying = this.isPlaying;
    this.#pause();
    if (wasPlaying || !this.game.course.moves) return;
    if (this.game.rest) this.#advance();
    else this.game.seek(0);
    this.#playOn();
  }

  #update(change: () => void, spot: Spot = "board"): void {
    try {
      change();
    } catch (error) {
      this.fault = { spot, message: messageOf(error) };
    }
    const { game, isFollowing, inStages, showsNumbers } = this;
    savePlace(addressOf(game.puzzle), {
      course: game.course,
      best: game.best,
      isFollowing,
      inStages,
      showsNumbers,
    });
    this.#show();
  }

  /** A puzzle from the address goes on where it was left. Throws if it cannot be played. */
  #begin(given: Puzzle, entry: "push" | "replace"): void {
    const { board } = given;
    if (Math.max(board.length, board[0]?.length ?? 0) > MAX_SIDE) {
      throw new Error(
        `this page takes up to ${MAX_SIDE} cells a side; the board is ${sizeOf(board)}`,
      );
    }
    const puzzle = { ...given, goal: goalExample(given.goal, sizeOf(board)).goal };
    const address = addressOf(puzzle);
    const place = entry === "replace" ? loadPlace(address) : undefined;
    this.game = new Game(puzzle, place?.course, place?.best);
    if (address !== location.href) history[`${entry}State`](null, "", address);
    this.setPicture(entry === "replace" ? loadPicture(address) : this.picture);
    this.isFollowing = place?.isFollowing ?? false;
    this.inStages = place?.inStages ?? this.inStages;
    this.showsNumbers = place?.showsNumbers ?? this.showsNumbers;
    this.draft = this.review = undefined;
    this.#isCancelled = false;
    this.#pause();
    // A way that is being followed stays as it is.
    if (place?.course.hasWay && (place.isFollowing || !this.#isSmall())) this.#giveUp();
    else this.#search();
  }

  /** A custom goal fits only its own shape. */
  #goalFor(size: string): string {
    const { goal, board } = this.game.puzzle;
    return goal in GOAL_NAMES || size === sizeOf(board) ? goal : "last";
  }

  #isSmall(): boolean {
    return this.game.pieces.flat().length <= ALWAYS_PROVEN_CELLS;
  }

  #playOn(): void {
    const advance = (): void => {
      this.#advance();
      this.#playOn();
    };
    this.#player = this.game.rest ? setTimeout(() => this.act(advance), this.pace) : undefined;
  }

  #advance(): void {
    const { game } = this;
    game.seek(game.course.at + (game.split(game.rest)[0]?.length ?? 0));
  }

  #pause(): void {
    clearTimeout(this.#player);
    this.#player = undefined;
  }

  #giveUp(): void {
    this.#background.giveUp();
    this.work = undefined;
  }

  /** Has the present board solved, if there is anything to learn from that: first quickly, then well. */
  #search(): void {
    const { game } = this;
    const isOpen = (): boolean =>
      !game.facts.solved && (this.inStages ? !game.course.stages : !game.isProven);
    const thoroughly = (): void => {
      if (isOpen() && this.#isSmall())
        this.#solve(undefined, this.inStages ? undefined : thoroughly);
      else if (isOpen()) this.#solve(FIRST_SECONDS);
    };
    this.#giveUp();
    if (game.facts.unsolvable || this.#isCancelled || !isOpen()) return;
    if (this.inStages) thoroughly();
    else this.#solve(QUICK_SECONDS, thoroughly);
  }

  /** With no time limit, this is a proof. The player may move on meanwhile. */
  #solve(timeLimit?: number, then?: () => void): void {
    const [{ game, inStages: stages }, { played, board, puzzle }] = [this, this.game];
    const { goal, metric } = puzzle;
    const options = {
      goal,
      metric,
      timeLimit,
      stages,
      optimal: timeLimit === undefined && !stages,
    };
    const start = performance.now();
    const offer = (way: Parameters<Game["offer"]>[1]): void => {
      const before = game.rest;
      game.offer(played, way);
      const isMidway = this.isFollowing && game.course.at > 0 && before !== "";
      if (isMidway && game.rest !== before)
        this.note = "The way on from here has changed for a better one.";
    };
    this.#start(
      { call: "solve", board, options },
      (answer) => {
        if (answer.status !== "solved") throw new Error(answer.reason);
        offer(answer);
        performance.measure("solve", { start });
        then?.();
      },
      "board",
      (progress) => {
        if (progress.stage === "improving") offer({ moves: progress.moves, optimal: false });
      },
    );
  }

  #start<J extends Job>(
    job: J,
    use: (result: Results[J["call"]]) => void,
    spot: Spot = "board",
    hear?: (progress: Progress) => void,
  ): void {
    const work: Session["work"] = { call: job.call, isSlow: false };
    const finish = (end: () => void): void => {
      this.work = undefined;
      this.#update(end, spot);
    };
    this.work = work;
    setTimeout(() => {
      work.isSlow = true;
      if (this.work === work) this.#show();
    }, PATIENCE);
    this.#background.start(job, {
      onProgress: (progress) => {
        work.progress = progress;
        this.#update(() => hear?.(progress));
      },
      onResult: (result) => finish(() => use(result)),
      onError: (message) =>
        finish(() => {
          throw new Error(message);
        }),
    });
  }
}
