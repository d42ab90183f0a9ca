// One visit in Firefox and in WebKit. Playwright cannot drive their stock builds, so a script in the page
// presses the controls.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath, hasWebKit } from "./browser.js";
import { FIFTEEN } from "./fixtures.js";
import { serve } from "./server.js";

const link = `${await serve()}#board=${FIFTEEN.replaceAll(" ", ",")}`;

/** Runs in the page: follows the solution for some steps, puts a picture on the tiles, and says what is shown. */
async function visit(steps) {
  const part = (selector) => document.querySelector(selector);
  const until = async (holds) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 50));
  };
  await until(() => part("#proof")?.textContent === "proven shortest");
  if (steps > 0) {
    part("#solve").click();
    for (let step = 0; step < steps; step++) part(".hinted").click();
    const transfer = new DataTransfer();
    transfer.items.add(
      new File([await (await fetch("icon.svg")).blob()], "icon.svg", { type: "image/svg+xml" }),
    );
    part("#picture-file").files = transfer.files;
    part("#picture-file").dispatchEvent(new Event("change"));
  }
  await until(() => part("#board.pictured"));
  const fits = (selector) => {
    const { top, bottom, right, height } = part(selector).getBoundingClientRect();
    return height > 20 && top >= 0 && bottom <= innerHeight && right <= innerWidth;
  };
  return [part("#place").textContent, ["#board", "#headline", "#forward"].every(fits)];
}

async function expectVisits({ go, reload, run }) {
  await go(link);
  expect(await run(11)).toEqual(["12 of 51", true]);
  await reload();
  expect(await run(0)).toEqual(["12 of 51", true]);
}

test("the page works in Firefox", async () => {
  test.skip(!firefoxPath, "Firefox is not on the PATH");
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 390, height: 720 });
    await expectVisits({
      go: (url) => page.goto(url),
      reload: () => page.reload(),
      run: (steps) => page.evaluate(visit, steps),
    });
  } finally {
    await browser.close();
  }
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test("the page works in WebKit", async () => {
  test.skip(!hasWebKit, "WebKitWebDriver or Xvfb is not on the PATH");
  const display = spawn("Xvfb", ["-displayfd", "1"], { stdio: ["ignore", "pipe", "ignore"] });
  const [port, [number]] = [await freePort(), await once(display.stdout, "data")];
  const env = { ...process.env, DISPLAY: `:${Number(number)}` };
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env,
    stdio: "ignore",
    detached: true,
  });
  const send = async (path, body) => {
    const reply = await fetch(
      `http://127.0.0.1:${port}/${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await reply.json();
    if (!reply.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  try {
    await expect(() => send("status")).toPass();
    const { sessionId } = await send("session", {
      capabilities: { alwaysMatch: { timeouts: { script: 60_000 } } },
    });
    const command = (name, body) => send(`session/${sessionId}/${name}`, body);
    await expectVisits({
      go: (url) => command("url", { url }),
      reload: () => command("refresh", {}),
      run: (steps) =>
        command("execute/async", {
          script: `(${visit})(arguments[0]).then(arguments[1])`,
          args: [steps],
        }),
    });
  } finally {
    process.kill(-driver.pid);
    display.kill();
  }
});
