// Every test also checks that the page throws nothing and asks no other host for anything.

import { test as base, expect } from "@playwright/test";
import { serve } from "./server.js";

const home = await serve();

export const test = base.extend({
  baseURL: home,
  page: async ({ page, context }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on(
      "request",
      (request) => request.url().startsWith(home) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const SAMPLE = "2 3 4/1 5 0/7 6 8";
export const SOLVED = "1 2 3/4 5 6/7 8 0";

export async function open(page, board, goal = "last") {
  await page.goto(`/#${new URLSearchParams({ board, goal })}`);
  await expect(page.locator("main")).not.toHaveAttribute("inert");
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const tile = (page, name) => page.getByRole("button", { name: new RegExp(`^${name}, row`) });

/** The board as the eye sees it: read from where the tiles are on the screen. */
export function seen(page) {
  return page.locator("#board .tile").evaluateAll((tiles) => {
    const rows = [];
    const { x, y } = tiles[0].parentElement.getBoundingClientRect();
    const rim = tiles[0].parentElement.clientLeft;
    for (const tile of tiles) {
      const box = tile.getBoundingClientRect();
      const row = Math.round((box.y - y - rim) / box.height);
      rows[row] ??= [];
      rows[row][Math.round((box.x - x - rim) / box.width)] = tile.textContent || "0";
    }
    return rows.map((row) => row.join(" ")).join("/");
  });
}

export const expectBoard = (page, board) => expect.poll(() => seen(page)).toBe(board);
export const idle = (page) => expect(page.locator("main")).toHaveAttribute("aria-busy", "false");
