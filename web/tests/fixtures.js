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
      (request) =>
        request.url().replace("blob:", "").startsWith(home) || faults.push(request.url()),
    );
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const SAMPLE = "2 3 4/1 5 0/7 6 8";
export const SOLVED = "1 2 3/4 5 6/7 8 0";

/** 51 moves from the goal. */
export const FIFTEEN = "12 1 10 2/7 11 4 14/5 0 9 15/8 13 6 3";

/** A square board whose tiles are in reverse order. */
export const reversed = (side) =>
  Array.from({ length: side }, (_, y) =>
    Array.from({ length: side }, (_, x) => (side * side - side * y - x) % (side * side)).join(" "),
  ).join("/");

export async function open(page, board, goal = "last", metric = "single") {
  await page.goto(`/#${new URLSearchParams({ board, goal, metric })}`);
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
export const figure = async (page, id) => Number((await page.textContent(id)).replace(/\D/g, ""));

export async function paste(page, text) {
  await page.getByLabel("Paste a board").fill(text);
  await button(page, "Load").click();
}

/** Asks for the solution once the search has ended, and follows some of it. */
export async function follow(page, steps = 0) {
  await idle(page);
  await button(page, "Solve").click();
  for (let step = 0; step < steps; step++) await button(page, "Next step").click();
}
