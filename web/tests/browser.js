// Finds the browsers. Run by itself, it prints the Debian packages of those that are missing.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const folders = (process.env.PATH ?? "").split(delimiter);
const find = (...names) =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

const executablePath =
  process.env.CHROMIUM ?? find("chromium", "chromium-browser", "google-chrome");
export const launchOptions = { executablePath, args: ["--disable-gpu", "--disable-quic"] };
export const firefoxPath = find("firefox-esr", "firefox");
/** WebKitGTK has no headless mode, so it needs a display server too. */
export const hasWebKit = Boolean(find("WebKitWebDriver") && find("Xvfb"));

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const packages = {
    chromium: executablePath,
    "firefox-esr": firefoxPath,
    "webkit2gtk-driver xvfb": hasWebKit,
  };
  console.log(
    Object.keys(packages)
      .filter((name) => !packages[name])
      .join(" "),
  );
}
