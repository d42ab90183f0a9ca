// Measures the built page in headless Chromium: node web/measure.js [BOARDS]
// Every solve has a fresh browser context, with nothing cached and no table built.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { format, generate, init, play } from "./dist/tileslide.js";
import { launchOptions } from "./tests/browser.js";
import { dist, gzippedBytes, serve } from "./tests/server.js";

const boards = Number(process.argv[2] ?? 9);
const home = await serve();
const browser = await chromium.launch(launchOptions);
const downloads = [];
await init(readFileSync(join(dist, "core_bg.wasm")));

/** The milliseconds to the answer: from the press of Load, or from the start of a link's load. */
async function time(board, way) {
  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"] });
  context.on("request", (request) => downloads.push(request.url()));
  const page = await context.newPage();
  // A new window keeps the browser busy for a while, which is no part of the page's time.
  await page.waitForTimeout(2000);
  // A solved board gives the solver nothing to warm up on.
  await page.goto(`${home}#board=${way === "link" ? format(board) : "1,2/3,0"}`);
  if (way === "paste") {
    await page.fill("#paste-text", format(board));
    await page.getByRole("button", { name: "Load" }).click();
  }
  await page.locator('main:not([inert])[aria-busy="false"]').waitFor();
  const [first, last] = await page.evaluate(() => {
    const searches = performance.getEntriesByType("measure");
    return [searches[0].toJSON(), searches.at(-1).toJSON()];
  });
  await page.click("#solve");
  await page.click("#copy-moves");
  await page.getByText("Copied").waitFor();
  const end = play(board, await page.evaluate(() => navigator.clipboard.readText())).flat();
  const isSolved = end.every((tile, cell) => tile === (cell + 1) % end.length);
  const isProven = (await page.textContent("#proof")) === "proven shortest";
  if (!isSolved || (end.length <= 16 && !isProven))
    throw new Error(`bad answer for ${format(board)}`);
  await context.close();
  return Math.round(last.startTime + last.duration - (way === "link" ? 0 : first.startTime));
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const table = {};
for (const side of [3, 4, 10]) {
  const row = {};
  for (const way of ["paste", "link"]) {
    const times = [];
    for (let seed = 1; seed <= boards; seed++)
      times.push(await time(generate(side, { seed }), way));
    row[`${way}: median ms`] = median(times);
    row[`${way}: slowest ms`] = Math.max(...times);
  }
  table[`${side}x${side}`] = row;
}
await browser.close();
console.table(table);

console.log(`download: ${Math.ceil(gzippedBytes(downloads) / 1000)} KB, gzipped`);
