import { expect } from "@playwright/test";
import {
  button,
  expectBoard,
  FIFTEEN,
  follow,
  idle,
  open,
  reversed,
  SAMPLE,
  test,
  tile,
} from "./fixtures.js";

test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

async function expectOnScreen(page, selector) {
  const parts = await page.locator(selector).filter({ visible: true }).all();
  expect(parts.length).toBeGreaterThan(0);
  for (const part of parts) await expect(part).toBeInViewport({ ratio: 0.99 });
  const overflowing = (all) =>
    all.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.id);
  expect(await page.locator("html, button:not(.tile)").evaluateAll(overflowing)).toEqual([]);
  expect(await page.evaluate(() => innerWidth)).toBe(page.viewportSize().width);
}

/** Drags fingers from the middle of a tile. Each is [x, y, and the x and y that it moves by]. */
async function drag(page, number, ...fingers) {
  const { x, y, width, height } = await tile(page, number).boundingBox();
  const device = await page.context().newCDPSession(page);
  const at = (share) =>
    fingers.map(([left, top, across, down], id) => ({
      id,
      x: x + width / 2 + left + share * across,
      y: y + height / 2 + top + share * down,
    }));
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (const share of [0.25, 0.5, 0.75, 1, 1]) {
    await page.waitForTimeout(40);
    await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
  }
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.waitForTimeout(400);
}

for (const [width, height] of [
  [390, 720],
  [375, 553],
  [360, 640],
  [320, 568],
  [740, 360],
]) {
  test(`the board and its controls share a screen of ${width}x${height}`, async ({ page }) => {
    await page.setViewportSize({ width, height });
    await open(page, FIFTEEN);
    await expectOnScreen(page, "#board, .keys > *");
    await follow(page, 11);
    await expect(page.locator("#place")).toHaveText("12 of 51");
    await expect(page.locator("#headline")).toHaveText(
      `Slide ${await page.textContent(".hinted")} ${await page.getAttribute("#board", "data-way")}`,
    );
    await expectOnScreen(page, "#board, #headline, #place, .keys > *");
    expect((await button(page, "Next step").boundingBox()).height).toBeGreaterThan(48);
    await button(page, "Arrange by hand").tap();
    await expectOnScreen(page, "#board, #headline, .keys > *");

    await open(page, reversed(20));
    await follow(page);
    for (const at of ["0", "900", "2500"]) {
      await page.getByLabel("Place in the solution").fill(at);
      await expectOnScreen(page, ".hinted, #headline, #place, #zoom, .keys > *");
    }
    const size = await page.locator(".hinted").evaluate((it) => getComputedStyle(it).fontSize);
    expect(Number.parseFloat(size)).toBeGreaterThan(12);
  });
}

test("a swipe of any length moves its own tile, and only towards the blank", async ({ page }) => {
  await open(page, SAMPLE);
  for (const length of [14, 20, 40, 90]) {
    await drag(page, 5, [0, 0, length, 0]);
    await expectBoard(page, "2 3 4/1 0 5/7 6 8");
    await tile(page, 5).tap();
    await expectBoard(page, SAMPLE);
  }
  await drag(page, 3, [0, 0, 40, 0]);
  await drag(page, 5, [0, 0, -40, 0]);
  await expect(page.locator("#made")).toHaveText("8");
});

test("a scroll or a pinch on the board moves no tile", async ({ page }) => {
  await open(page, FIFTEEN);
  await drag(page, 9, [0, 0, -30, 0], [20, 20, 30, 0]);
  await page.reload();
  await idle(page);
  await drag(page, 6, [0, 0, 0, -60]);
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(20);
  await expect(page.locator("#made")).toHaveText("0");
  // Tile 13 is below the blank, so this would be its swipe in play.
  await follow(page);
  await page.evaluate(() => scrollTo(0, 0));
  await drag(page, 13, [0, 0, 0, -60]);
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(20);
  await expect(page.locator("#place")).toHaveText("1 of 51");
});

test("a large board is zoomed and panned with no move made", async ({ page }) => {
  await open(page, reversed(20));
  await idle(page);
  const width = async () => (await tile(page, 399).boundingBox()).width;
  const before = await width();
  await drag(page, 357, [0, 0, -20, 0], [60, 0, 20, 0]);
  expect(await width()).toBeGreaterThan(1.2 * before);
  await button(page, "Show all").tap();
  await expectOnScreen(page, "#board");
  await button(page, "Zoom in").tap();
  await drag(page, 396, [0, 0, -100, 0]);
  expect(await page.locator("#frame").evaluate((frame) => frame.scrollLeft)).toBeGreaterThan(40);
  await expect(page.locator("#made")).toHaveText("0");
});

test("a board is entered with one tap a tile, and judged only when it is whole", async ({
  page,
}) => {
  await open(page, SAMPLE);
  await page.getByLabel("Width").selectOption("4");
  await page.getByLabel("Height").selectOption("4");
  await button(page, "Arrange by hand").tap();
  const cells = FIFTEEN.split(/[ /]/).map(Number);
  for (let number = 1; number < 16; number++) {
    await expect(page.getByRole("status")).toBeEmpty();
    await expect(page.locator("#headline")).toHaveText(`Tap the cell of tile ${number}`);
    await page.locator("#board .tile").nth(cells.indexOf(number)).tap();
  }
  await expect(page.getByRole("status")).toHaveText("This arrangement is solvable.");
  await button(page, "Done arranging").tap();
  await expect(page.locator("#left")).toHaveText("51");
  await page.goBack();
  await expectBoard(page, SAMPLE);
});
