// The module as a game's own code uses it: in Node here, and in a browser through the page.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { format, generate, hint, init, play, read, solve } from "../dist/tileslide.js";

const SAMPLE = "2 3 4/1 5 0/7 6 8";

test.beforeAll(() => init(readFileSync(new URL("../dist/core_bg.wasm", import.meta.url))));

test("solve takes text or rows, a goal and a metric", () => {
  const moves = "ullddrurdllurdruldr";
  const answer = { status: "solved", moves, length: 19, optimal: true, lowerBound: 19 };
  expect(solve(SAMPLE)).toEqual(answer);
  expect(solve(read("23415x768"))).toEqual(answer);
  expect(format(play(SAMPLE, moves))).toBe("1 2 3/4 5 6/7 8 0");
  expect(solve("1 3 4/8 0 2/7 6 5").status).toBe("unsolvable");
  expect(solve("1 3 4/8 0 2/7 6 5", { goal: "snail" }).length).toBe(4);
  expect(solve(SAMPLE, { goal: play(SAMPLE, "ll"), metric: "multi" }).length).toBe(1);
});

test("a time limit ends a proof, and progress is reported", () => {
  const stages = [];
  const onProgress = ({ stage }) => stages.push(stage);
  const answer = solve(generate(7, { seed: 1 }), { optimal: true, timeLimit: 1, onProgress });
  const { lowerBound, ...rest } = answer;
  expect(rest).toEqual({ status: "unknown", reason: "the time limit was reached" });
  expect(lowerBound).toBeGreaterThan(150);
  expect(stages).not.toEqual([]);
});

test("hint gives the next move, or null", () => {
  expect(hint(SAMPLE)).toEqual({ move: "u", tile: 4, movesLeft: 19, optimal: true });
  expect([hint("1 2/3 0"), hint("2 1/3 0")]).toEqual([null, null]);
});

test("generate is seeded, and meets the distance", () => {
  expect(generate("5x3", { seed: 7 })).toEqual(generate("5x3", { seed: 7n }));
  expect(generate(5, { seed: 7 })).not.toEqual(generate(5, { seed: 8 }));
  expect(solve(generate(4, { goal: "first", distance: 20 }), { goal: "first" }).length).toBe(20);
  expect([30, 31]).toContain(solve(generate(3, { distance: [30, 31] })).length);
});

test("bad input throws the program's message, and the module works on", () => {
  expect(() => solve("1 1/2 0")).toThrow("tile 1 appears twice and 3 is missing");
  expect(() => solve(SAMPLE, { timeLimit: -1 })).toThrow("a number of seconds");
  expect(() => play(SAMPLE, "r")).toThrow("move 1 (r)");
  expect(() => solve("1 2 3/4 0 5", { goal: "1 2/3 4/5 0" })).toThrow("the goal is 2x3");
  expect(() => generate(1)).toThrow("sides run from 2 to 256");
  expect(() => generate(3, { distance: 2.5 })).toThrow("whole number");
  expect(() => generate(3, { distance: 40 })).toThrow("31");
  expect(solve(SAMPLE).length).toBe(19);
});

test("goals may have free cells and look-alike tiles", () => {
  for (const goal of [
    "fringes",
    "1 2 1/2 3 2/1 2 0",
    [
      [1, 1, "?"],
      ["?", "?", "?"],
      ["?", "?", "?"],
    ],
  ]) {
    let board = read(format(generate(3, { goal, distance: 6, seed: 1 })), "3", { goal });
    for (let left = 6; left > 0; left--) {
      const { move, movesLeft } = hint(board, { goal });
      expect(movesLeft).toBe(left);
      board = play(board, move, { goal });
    }
    expect(solve(board, { goal }).length).toBe(0);
  }
});
