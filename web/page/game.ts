/** One puzzle in play: the moves made, and the best known way on from there. */

import { type Facts, inspect, inverse, type Puzzle, simplified } from "./rules.js";
import { play, type Rows, type Solution } from "./tileslide.js";

/** A way to the goal. */
export type Way = Pick<Solution, "moves" | "optimal" | "stages">;

/** The blank's moves from the start: `at` of them are made, and the rest reach the goal if `hasWay`. */
export interface Course {
  moves: string;
  at: number;
  hasWay: boolean;
  /** From this many moves on, the rest is proven shortest. */
  provenFrom?: number;
  /** If the rest is in stages, each with the number of moves at its end. */
  stages?: { name: string; end: number }[];
}

const UNPLAYED: Course = { moves: "", at: 0, hasWay: false };

export class Game {
  readonly puzzle: Puzzle;
  /** The board with its tiles counted off as they stood at the start, as their own numbers may repeat. */
  pieces: Rows;
  facts: Facts;
  course = UNPLAYED;
  /** The best known way from the start. */
  best?: Way;
  /** The course before each move that left it, and where that move ended. */
  #turns: { before: Course; end: number }[] = [];
  #undone: Course[] = [];
  readonly #numbers: number[];

  /** Throws if the goal is no goal for this board. */
  constructor(puzzle: Puzzle, course = UNPLAYED, best?: Way) {
    this.puzzle = puzzle;
    this.best = best;
    this.#numbers = [0, ...puzzle.board.flat().filter(Boolean)];
    let pieces = 0;
    this.pieces = puzzle.board.map((row) => row.map((tile) => tile && ++pieces));
    this.facts = inspect(puzzle.board, puzzle.goal);
    this.#go(course);
  }

  get board(): Rows {
    return this.pieces.map((row) => row.map((piece) => this.numberOf(piece)));
  }

  get played(): string {
    return this.course.moves.slice(0, this.course.at);
  }

  get rest(): string {
    return this.course.moves.slice(this.course.at);
  }

  get movesLeft(): number | undefined {
    return this.course.hasWay ? this.split(this.rest).length : undefined;
  }

  /** In the middle of a run, a way that was shortest may not be. */
  get isProven(): boolean {
    const { at, moves, provenFrom = Infinity } = this.course;
    return (
      this.facts.solved ||
      at === provenFrom ||
      (at > provenFrom && this.split(moves.slice(at - 1, at + 1)).length > 1)
    );
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  numberOf(piece: number): number {
    return this.#numbers[piece] ?? 0;
  }

  /** The moves that count 1. */
  split(moves: string): string[] {
    return moves.match(this.puzzle.metric === "multi" ? /(.)\1*/g : /./g) ?? [];
  }

  /** The pieces that the next few moves slide: of a run, the farthest. */
  upcoming(count: number): { piece: number; moves: string }[] {
    let pieces = this.pieces;
    return this.split(this.rest)
      .slice(0, count)
      .map((moves) => {
        const before = pieces.flat();
        pieces = play(pieces, moves);
        return { piece: before[pieces.flat().indexOf(0)] ?? 0, moves };
      });
  }

  /** Makes legal moves of the player's. Gives whether they kept to the way. */
  move(moves: string): boolean {
    const [before, end] = [this.course, this.course.at + moves.length];
    const keepsToWay = this.rest.startsWith(moves);
    // Until the solver knows better, the way is back to the old one and on from there.
    const way = before.hasWay ? simplified(inverse(moves) + this.rest) : "";
    this.#turns.push({ before, end });
    this.#undone = [];
    this.#go(
      keepsToWay
        ? { ...before, at: end }
        : { moves: this.played + moves + way, at: end, hasWay: before.hasWay },
    );
    return keepsToWay;
  }

  /** Goes to the board after this many of the course's moves. */
  seek(at: number): void {
    this.#undone = [];
    this.#go({ ...this.course, at: Math.max(0, Math.min(at, this.course.moves.length)) });
  }

  /** Takes back a move, and returns to the way that it left. */
  undo(): void {
    const [now, played, last] = [this.course, this.played, this.split(this.played).at(-1)];
    if (last === undefined) return;
    const turn = this.#turns.at(-1);
    this.#undone.push(now);
    this.#go(turn?.end === now.at ? turn.before : { ...now, at: now.at - last.length });
    if (now.hasWay) this.offer(played, { moves: now.moves.slice(now.at), optimal: false });
  }

  redo(): void {
    const [before, course] = [this.course, this.#undone.pop()];
    if (!course) return;
    if (course.at > before.at) this.#turns.push({ before, end: course.at });
    this.#go(course);
  }

  restart(): void {
    this.#undone.push(this.course);
    this.#go(UNPLAYED);
    if (this.best) this.offer("", this.best);
  }

  /** Gives up a way in stages for any that is shorter. */
  dropStages(): void {
    this.course = { ...this.course, stages: undefined };
    if (this.best) this.offer("", this.best);
  }

  /** Learns a way from the board after `played`, which the player may have left since. */
  offer(played: string, way: Way): void {
    const [whole, here] = [played + way.moves, this.played];
    const length = (moves: string): number => this.split(moves).length;
    const isBetter = (next: Way, known?: Way): boolean =>
      !known || length(next.moves) < length(known.moves) || (next.optimal && !known.optimal);
    const fromStart = { moves: simplified(whole), optimal: way.optimal && !played };
    if (isBetter(fromStart, this.best)) this.best = fromStart;

    const isOnIt = here.startsWith(played) && whole.startsWith(here);
    const moves = isOnIt ? whole.slice(here.length) : simplified(inverse(here) + whole);
    const known = this.course.hasWay ? { moves: this.rest, optimal: this.isProven } : undefined;
    const optimal = way.optimal && isOnIt;
    if (way.stages ? !isOnIt : this.course.stages || !isBetter({ moves, optimal }, known)) return;
    let end = played.length;
    const stages = way.stages?.map(({ name, moves }) => {
      end += moves.length;
      return { name, end };
    });
    this.#go({
      moves: here + moves,
      at: here.length,
      hasWay: true,
      provenFrom: optimal ? played.length : undefined,
      stages,
    });
  }

  #go(course: Course): void {
    const moves = simplified(inverse(this.played) + course.moves.slice(0, course.at));
    if (moves) {
      this.pieces = play(this.pieces, moves);
      this.facts = inspect(this.board, this.puzzle.goal);
    }
    const { at } = course;
    this.course =
      this.facts.solved && !(course.hasWay && at === course.moves.length)
        ? { moves: course.moves.slice(0, at), at, hasWay: true, provenFrom: at }
        : course;
    this.#turns = this.#turns.filter(({ end }) => end <= at);
  }
}
