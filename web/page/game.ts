/** One board in play, and the known way from it to the goal. The rules are the library's. */

import { Call } from "./calls.js";
import { play, type Rows, rewrite, type Solution } from "./tileslide.js";
import * as core from "./wasm/core.js";

export type Colour = [red: number, green: number, blue: number];

interface Facts {
  solved: boolean;
  unsolvable: { advice: string; otherGoals: string[] } | null;
  /** By tile. */
  colours: Colour[];
}

/** A path to the goal from a board that was reached in play, and how far it has been followed. */
export interface Plan {
  moves: string;
  /** The tile that each move slides. */
  tiles: number[];
  at: number;
  optimal: boolean;
}

export function goalBoard(goal: string, size: string): Rows {
  return new Call({ goal }).run<{ board: Rows }>(core.goal_example.bind(null, size)).board;
}

export function sizeOf(board: Rows): string {
  return `${board[0]?.length}x${board.length}`;
}

export class Game {
  readonly start: Rows;
  /** A name, or a board as text. */
  readonly goal: string;
  board: Rows;
  facts: Facts;
  movesMade = 0;
  plan?: Plan;

  /** Throws if the goal is no goal for this board. */
  constructor(start: Rows, goal: string) {
    this.start = this.board = start;
    this.goal = goal;
    this.facts = this.#inspect();
    if (this.facts.solved) this.#setPlan("", true);
  }

  get movesLeft(): number | undefined {
    return this.plan && this.plan.moves.length - this.plan.at;
  }

  /** Takes a solution of the present board as the plan, unless a shorter one is known. */
  adopt({ moves, optimal }: Solution): void {
    if (moves.length <= (this.movesLeft ?? Infinity)) this.#setPlan(moves, optimal);
  }

  /** Goes to the board after this many of the plan's moves. */
  seek(at: number): void {
    const plan = this.plan;
    if (!plan || at < 0 || at > plan.moves.length) return;
    const between = plan.moves.slice(Math.min(at, plan.at), Math.max(at, plan.at));
    this.#play(at < plan.at ? rewrite(between, { invert: true }) : between);
    this.movesMade += at - plan.at;
    plan.at = at;
  }

  /** The blank's moves that push a tile towards it. */
  movesToPush(tile: number): string {
    try {
      return rewrite(tile, { board: this.board, to: "blank" });
    } catch {
      return "";
    }
  }

  isLegal(moves: string): boolean {
    return (
      moves !== "" &&
      new Call({}).on<number[]>(this.board, core.trail.bind(null, moves)).length === moves.length
    );
  }

  /** Makes legal moves of the player's. Gives whether they kept to the plan. */
  move(moves: string): boolean {
    const rest = this.plan?.moves.slice(this.plan.at);
    if (this.plan && rest?.startsWith(moves)) {
      this.seek(this.plan.at + moves.length);
      return true;
    }
    this.#play(moves);
    this.movesMade += moves.length;
    // Until the solver knows better, the way to the goal is back to the plan and on from there.
    if (this.facts.solved) this.#setPlan("", true);
    else if (rest !== undefined) this.#setPlan(rewrite(moves, { invert: true }) + rest, false);
    return false;
  }

  #play(moves: string): void {
    this.board = play(this.board, moves);
    this.facts = this.#inspect();
  }

  #inspect(): Facts {
    return new Call({ goal: this.goal }).on(this.board, core.inspect);
  }

  #setPlan(moves: string, optimal: boolean): void {
    const tiles = rewrite(moves, { board: this.board, to: "numbers" })
      .split(" ")
      .filter(Boolean)
      .map(Number);
    this.plan = { moves, tiles, at: 0, optimal };
  }
}
