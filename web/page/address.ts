/** The board and the goal in the page's address: `#board=2,3,4/1,5,0/7,6,8&goal=snail`. */

import { format, type Rows } from "./tileslide.js";

/** The texts as they stand in the address, unchecked. */
export function readAddress(): { board: string | null; goal: string } {
  const fields = new URLSearchParams(location.hash.slice(1));
  return { board: fields.get("board"), goal: fields.get("goal") ?? "last" };
}

export function addressOf(board: Rows, goal: string): string {
  const fields = `#board=${format(board)}${goal === "last" ? "" : `&goal=${goal}`}`;
  return new URL(fields.replaceAll(" ", ","), location.href).href;
}
