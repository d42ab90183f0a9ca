// The package as `npm pack` makes it, installed in a folder outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "@playwright/test";

const web = fileURLToPath(new URL("..", import.meta.url));
const tool = (name) => join(web, "node_modules", ".bin", name);

test("the package works in Node and in a bundler, and has types", () => {
  const folder = mkdtempSync(join(tmpdir(), "game-"));
  const run = (program, ...args) =>
    execFileSync(program, args, { cwd: folder, encoding: "utf8" }).trim();
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const game = (wasm) => `import { hint, init } from "tileslide";
    await init(${wasm});
    console.log(hint([1, 2, null, 3])?.move);`;
  try {
    write("package.json", '{"type": "module"}');
    const archive = run("npm", "pack", "--ignore-scripts", "--silent", web);
    run("npm", "install", "--offline", "--no-audit", `./${archive}`);
    write("game.js", game(""));
    expect(run("node", "game.js")).toBe("r");

    write("bundled.js", `import wasm from "tileslide/core_bg.wasm";\n${game("wasm")}`);
    run(
      tool("esbuild"),
      "bundled.js",
      "--bundle",
      "--format=esm",
      "--loader:.wasm=binary",
      "--target=es2022",
      "--outfile=out.js",
      "--log-level=error",
    );
    expect(run("node", "out.js")).toBe("r");

    const check = () =>
      run(tool("tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts");
    write("typed.ts", game(""));
    check();
    write("typed.ts", `${game("")} hint("1 2/0 3", { time_limit: 1 });`);
    expect(check).toThrow();
  } finally {
    rmSync(folder, { recursive: true });
  }
});
