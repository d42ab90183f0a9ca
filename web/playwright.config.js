import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser.js";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  reporter: "list",
  // Long enough for a busy machine: speed is measure.js's business.
  timeout: 120_000,
  expect: { timeout: 60_000 },
  use: { launchOptions },
});
