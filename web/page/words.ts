/** The page's wording. */

import type { Session } from "./session.js";

export const GOAL_NAMES: Record<string, string> = {
  last: "Blank last",
  first: "Blank first",
  snail: "Snail",
  "top-row": "Top row only",
  "top-fringe": "Top row and left column",
  rows: "Each tile in its row",
  fringes: "Each tile in its fringe",
};

/** The way that the tile goes, for each move of the blank. */
export const TILE_WAYS: Record<string, string> = { u: "down", d: "up", l: "right", r: "left" };

export const figure = (number: number): string => number.toLocaleString("en");
export const count = (moves: number): string =>
  `${figure(moves)} ${moves === 1 ? "move" : "moves"}`;
export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** "Slide 7 right". A tile that shows no number of its own is known by its mark. */
export function instruction({ game, picture, showsNumbers }: Session): string {
  const [next] = game.upcoming(1);
  if (!next) return "";
  const number = game.numberOf(next.piece);
  const isClear =
    (!picture || showsNumbers) && game.board.flat().filter((tile) => tile === number).length === 1;
  const run = next.moves.length > 1 ? ` (${next.moves.length} tiles)` : "";
  return `Slide ${isClear ? number : "the marked tile"} ${TILE_WAYS[next.moves.charAt(0)]}${run}`;
}

export function status(session: Session): string {
  const { game, draft, note } = session;
  const { unsolvable, solved } = (draft ?? game).facts ?? {};
  const goal = GOAL_NAMES[(draft ?? game.puzzle).goal];
  const verdict =
    unsolvable &&
    `Unsolvable for ${goal ? `the goal “${goal}”` : "this goal"}: ${unsolvable.advice}.`;
  if (draft)
    return draft.board
      ? `${draft.remark} ${verdict || "This arrangement is solvable."}`.trim()
      : "";
  if (verdict) return `${verdict} ${note}`.trim();
  if (solved)
    return game.played
      ? `Solved in ${count(game.split(game.played).length)}.`
      : "This board is solved.";
  if (session.showsHint && game.rest) return `${instruction(session)}.`;
  const { stages = [], at } = game.course;
  const stage = stages.findIndex(({ end }) => end > at);
  return (
    note ||
    (session.isFollowing && stage >= 0
      ? `Stage ${stage + 1} of ${stages.length}: ${stages[stage]?.name}`
      : "")
  );
}

export function progressText({ work }: Session): string {
  const progress = work?.progress;
  if (progress?.stage === "building") return "Building tables";
  if (work?.call === "generate") return "Shuffling";
  if (work?.call === "review") return "Reviewing";
  if (work?.call === "match") return "Matching";
  return progress?.stage === "searching"
    ? `Trying ${count(progress.lowerBound)}`
    : "Looking for a shorter way";
}
