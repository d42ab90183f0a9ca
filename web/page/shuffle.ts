/** A board for each level of difficulty. */

import type { Rules } from "./rules.js";
import { generate, isSolved, type Progress, type Rows } from "./tileslide.js";

/** The distance of Easy grows with the cells up to this many. */
const MAX_CELLS = 16;
/** After this long at one distance, a nearer one is tried. */
const SECONDS = 3;
const PARTIAL_GOALS = ["top-row", "top-fringe", "rows", "fringes"];

function isPartial(goal: string): boolean {
  const cells = goal.split(/[ /]/);
  return PARTIAL_GOALS.includes(goal) || cells.includes("?") || new Set(cells).size < cells.length;
}

/** The distance of Easy. Counting runs, or a goal that asks for less, brings every board nearer. */
function easyDistance(size: string, { goal, metric }: Rules): number {
  const [width = 0, height = 0] = size.split("x").map(Number);
  const divisor = 1 + Number(isPartial(goal));
  if (metric === "multi" && width * height > MAX_CELLS) {
    // No table helps to prove these, and the longer a side is, the more runs there are to try.
    return Math.min(3, Math.floor(40 / divisor / Math.max(width, height)));
  }
  return (Math.min(width * height, MAX_CELLS) - 2) / (divisor + Number(metric === "multi"));
}

/** Level 0 is any solvable board, and the others have a proven distance under the rules. None is solved. */
export function shuffled(
  size: string,
  level: number,
  rules: Rules,
  onProgress: (progress: Progress) => void,
): Rows {
  for (let tries = 0; level === 0 && tries < 100; tries++) {
    const board = generate(size, rules);
    if (!isSolved(board, rules)) return board;
  }
  let distance = Math.max(1, Math.ceil(level * easyDistance(size, rules)));
  for (; ; distance -= Math.ceil(distance / 4)) {
    try {
      return generate(size, { ...rules, distance, timeLimit: SECONDS, onProgress });
    } catch (error) {
      // No board may be that far, or those that are may be too rare.
      if (distance === 1) throw error;
    }
  }
}
