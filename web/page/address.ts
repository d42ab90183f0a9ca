/** The puzzle in the page's address: `#board=2,3,4/1,5,0/7,6,8&goal=snail&metric=multi`. */

import type { Puzzle } from "./rules.js";
import { format } from "./tileslide.js";

/** The texts as they stand in the address, unchecked. */
export function readAddress(): { board: string | null; goal: string; metric: string | null } {
  const fields = new URLSearchParams(location.hash.slice(1));
  return {
    board: fields.get("board"),
    goal: fields.get("goal") ?? "last",
    metric: fields.get("metric"),
  };
}

export function addressOf({ board, goal, metric }: Puzzle): string {
  const fields = [`#board=${format(board)}`];
  if (goal !== "last") fields.push(`goal=${goal}`);
  if (metric !== "single") fields.push(`metric=${metric}`);
  return new URL(fields.join("&").replaceAll(" ", ","), location.href).href;
}
