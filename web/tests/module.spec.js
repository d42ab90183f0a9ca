// The module as a game's own code uses it: in Node here, and in a browser through the page.

import { expect, test } from "@playwright/test";
import * as tileslide from "../dist/tileslide.js";

const { format, generate, guide, hint, improve, info, init, isSolvable, isSolved } = tileslide;
const { play, read, review, rewrite, solutions, solve, verify } = tileslide;

const SAMPLE = "2 3 4/1 5 0/7 6 8";

test.beforeAll(() => init());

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

test("generate makes a game's boards, the same as the program's for a text", () => {
  const game = { scramble: 40, blankHome: true, seed: "2027-01-01" };
  expect(format(generate(4, game))).toBe("6 2 3 4/1 8 5 7/9 10 15 12/13 11 14 0");
  expect(generate(4, { ...game, count: 3 })[0]).toEqual(generate(4, game));
  expect(generate(3, { seed: "7" })).toEqual(generate(3, { seed: 7 }));
  const all = { blankHome: true, unique: true, count: 2 };
  expect(
    generate(2, all)
      .map((board) => format(board))
      .sort(),
  ).toEqual(["2 3/1 0", "3 1/2 0"]);
  expect(() => generate(2, { ...all, count: 3 })).toThrow("only 2");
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

test("following hints reaches the goal with no time", () => {
  for (const side of [4, 6]) {
    for (let seed = 0; seed < 20; seed++) {
      let board = generate(side, { seed });
      const next = () => hint(board, { timeLimit: 0 });
      for (let left = next().movesLeft; left > 0 && next(); left--) board = play(board, next());
      expect(isSolved(board)).toBe(true);
    }
  }
  expect([isSolved("2 1/3 0"), isSolvable("2 1/3 0"), isSolvable(SAMPLE)]).toEqual([
    false,
    false,
    true,
  ]);
});

test("boards and moves are taken as games hold them", () => {
  const cells = [2, 3, 4, 1, 5, 0, 7, 6, 8];
  const typedRows = read(SAMPLE).map((row) => Uint8Array.from(row));
  for (const board of [
    cells,
    Uint8Array.from(cells),
    cells.map((tile) => tile || null),
    cells.map(String),
    cells.map((tile) => (tile ? String.fromCodePoint(0xff10 + tile) : "x")),
    cells.map((tile) => tile || -1),
    BigInt64Array.from(cells, BigInt),
    typedRows,
  ]) {
    expect(format(board)).toBe(SAMPLE);
    expect(solve(board).length).toBe(19);
  }
  expect(format(read([1, 2, 3, 4, 0, 5], "2x3"))).toBe("1 2/3 4/0 5");
  expect(solve([1, 2, 3, 4, 0, 5], { size: [3, 2], goal: [1, 2, 3, 0, 4, 5] }).moves).toBe("l");
  expect(solve(read("1 2 3/4 0 5"), { goal: [1, 2, 3, 0, 4, 5] }).moves).toBe("l");
  expect(format([1, 1, "?", "?"])).toBe("1 1/? ?");
  expect(format(read("23415x768", 3))).toBe(SAMPLE);
  for (const moves of ["u", ["up"], hint(SAMPLE), [hint(SAMPLE)], 4, [4], Uint8Array.of(4)]) {
    expect(format(play(SAMPLE, moves))).toBe("2 3 0/1 5 4/7 6 8");
  }
  expect(isSolved(play(SAMPLE, solve(SAMPLE)))).toBe(true);
});

test("a bad argument is named", () => {
  for (const [call, message] of [
    [() => solve(SAMPLE, { time_limit: 1 }), "no option time_limit"],
    [() => hint(SAMPLE, { goall: "snail" }), "no option goall"],
    [() => solve(SAMPLE, { metric: 1 }), "metric has to be text, not 1"],
    [() => solve(SAMPLE, { metric: "many" }), "is not a metric"],
    [() => generate(3, { distance: [5] }), "distance has to be"],
    [() => generate(3, { seed: 1.5 }), "seed has to be"],
    [() => generate(3, { count: 2 ** 31 }), "count has to be"],
    [() => generate(6, { distance: 9999 }), "a scramble makes"],
    [() => play(SAMPLE, hint("1 2/3 0")), "moves has to be"],
    [() => solve([1, 2, 3, 4, 0, 5]), "6 cells make no square board: give the size,"],
    [() => solve("1 2 3 4 0 5"), "give the size,"],
    [() => solve("1 2/3 4"), "; write the blank as 0"],
    [() => solve("1 1 1/2 2 2/1 2 0"), "give a goal that has them"],
    [() => solve([1, 2, 1.5, 0]), "in board, 1.5 is neither a tile nor the blank"],
    [() => solve([1, 2, "?", 0]), "only a goal has free cells"],
    [() => solve([1, 2, 3, 0], { goal: [1, 2, "3 0", 0] }), "in goal,"],
    [() => solve([[1, 2], [3], [0]]), "row 2 has 1 cell but row 1 has 2"],
    [() => solve(read("1 2 3/4 0 5"), { size: "2x3" }), "the board is 3x2 but the size is 2x3"],
    [() => solve(new Array(2 ** 32 - 1)), "board is too large"],
    [() => solve(Array(60_000).fill(Array(60_000))), "board is too large"],
    [() => solve([1, 2, 3, 4, 0, 5], { size: "3x2", goal: "1 2/3 4/5 0" }), "the goal is 2x3"],
    [() => format([1, 2, 9, 0]), /^tile 9 is too large/],
    [() => generate("3x2", { goal: "1 2/3 4/5 0" }), "the goal is 2x3"],
    [
      () =>
        solve([
          [1, 2],
          [{}, 0],
        ]),
      "a cell of board has to be",
    ],
  ]) {
    expect(call).toThrow(message);
  }
});

test("no argument can trap", async () => {
  const values = [
    undefined,
    null,
    7,
    -1,
    1e99,
    Number.NaN,
    7n,
    true,
    "",
    "u",
    "\ud800",
    SAMPLE,
    Symbol(),
    () => {},
  ];
  values.push(
    [],
    [[]],
    [[], 1],
    [null],
    {},
    new Map(),
    new Float32Array(9),
    new DataView(new ArrayBuffer(4)),
  );
  const names =
    "goal size metric prefer notation to board optimal stages timeLimit distance seed onProgress";
  const options = names.split(" ").flatMap((name) => values.map((value) => ({ [name]: value })));
  const lists = [...values, ...options].flatMap((it) => [
    [it],
    [SAMPLE, it],
    [3, it],
    ["u", it],
    [SAMPLE, "u", it],
  ]);
  const faults = new Set();
  for (const [name, call] of Object.entries(tileslide).filter(([name]) => name !== "init")) {
    for (const list of lists) {
      try {
        call(...list)?.next?.();
      } catch (error) {
        if (error.constructor !== Error) faults.add(`${name}: ${error}`);
      }
    }
  }
  expect([...faults]).toEqual([]);
  const fresh = await import("../dist/tileslide.js?unloaded");
  expect(() => fresh.solve(SAMPLE)).toThrow("await init()");
});

test("results have the keys and types that are declared", () => {
  expect(info("123456708", { notation: "words" })).toEqual({
    solvable: true,
    reason: expect.any(String),
    lowerBound: 1,
    distance: 1,
    nextMoves: ["8 left"],
    shortestPaths: 1,
  });
  const verdict = {
    board: read("123456708"),
    moves: "u",
    correct: false,
    reachesGoal: false,
    length: 1,
    shortest: 1,
    reason: "the moves end at 1 2 3/4 0 6/7 5 8",
    failedMove: null,
    endBoard: read("123406758"),
    endDistance: 2,
  };
  expect(verify("123456708", "u")).toEqual(verdict);
  const steps = [{ move: "u", movesLeft: 2, lost: 2, best: ["r"] }];
  expect(review("123456708", "u")).toEqual({ ...verdict, mistakes: [1], steps, shortcuts: [] });
});

test("paths are listed, graded, reviewed, shortened and rewritten", () => {
  const paths = [...solutions(SAMPLE, { prefer: "dlru" })].map(({ moves }) => moves);
  expect(paths[0]).toBe("dlurullddrurdllurdr");
  expect(solve("23415x768", { prefer: "dlru" }).moves).toBe(paths[0]);
  expect(info(SAMPLE)).toMatchObject({ distance: 19, shortestPaths: paths.length, solvable: true });
  const wrong = { reachesGoal: false, failedMove: 2, endDistance: 1, endBoard: read("123456708") };
  expect(verify("123456078", "rdr")).toMatchObject(wrong);
  expect(verify("123456078", '{"a_b": 1}')).toMatchObject({ moves: '{"a_b": 1}', endBoard: null });
  expect(review("123456078", "rudr").mistakes).toEqual([2]);
  expect(improve("123456078", "rudr").moves).toBe("rr");
  expect([
    rewrite("ulld", { invert: true }),
    rewrite("ul", { to: "words", board: SAMPLE }),
  ]).toEqual(["urrd", "4 down, 3 right"]);
  expect(solve(SAMPLE, { stages: true }).stages[0].name).toBe("top row");
  expect(guide(SAMPLE)).toContain("1. Slide 4 down");
});

test("verify takes a whole reply, a claim or a list of boards", () => {
  const near = "123456078";
  expect(verify(near, "Up fails. <answer>right right</answer>").correct).toBe(true);
  expect(verify(near, "No solution")).toMatchObject({ correct: false, claimsUnsolvable: true });
  expect(review("2130", "Answer: unsolvable").correct).toBe(true);
  expect(verify(near, [read("123456708"), read("123456780")]).length).toBe(2);
  expect(verify(near, [read("123456780")]).failedMove).toBe(1);
  const { moves } = solve(near, { notation: "boards" });
  expect(isSolved(play(near, moves, { notation: "boards" }))).toBe(true);
});

test("a solution tells its board, and a multi-tile hint is a whole run", () => {
  expect(format(tileslide.fromSolution("UL2", "3x2", { notation: "tile" }))).toBe("0 2 3/1 4 5");
  expect(hint("123456078", { metric: "multi" })).toMatchObject({ move: "rr", tile: 8 });
  expect(solve("1230", { stages: true }).stages).toEqual([]);
});

test("lists take another blank, and keep tiles that count from 0", () => {
  for (const blank of [4, "#"]) {
    expect(solve([1, blank, 3, 2], { blank, goal: [1, 2, 3, blank] }).moves).toBe("d");
  }
  const options = { goal: "0 1 2/? ? ?" };
  let board = [3, 0, 1, -1, 4, 2];
  for (let moves = 0; moves < 20 && !isSolved(board, { ...options, size: "3x2" }); moves++) {
    board = play(board, hint(board, { ...options, size: "3x2" }), { size: "3x2" });
  }
  expect(board[0]).toEqual([0, 1, 2]);
});
