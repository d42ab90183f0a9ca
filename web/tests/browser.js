// Finds Chromium. Run by itself, it fails if there is none.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const names = ["chromium", "chromium-browser", "google-chrome"];
const folders = (process.env.PATH ?? "").split(delimiter);
const executablePath =
  process.env.CHROMIUM ??
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

if (!executablePath) {
  console.error("Chromium is not on the PATH: install it, or name it in CHROMIUM.");
  process.exit(1);
}

export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
