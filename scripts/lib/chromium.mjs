// Finds a Chromium for the browser tests, and installs one where there is none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { Stop, attempt, heading, node } from "./run.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  join(process.env.ProgramFiles ?? "/", "Google/Chrome/Application/chrome.exe"),
];

function onPath(name) {
  return (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name));
}

async function findChromium() {
  const { chromium } = await import("playwright-core");
  const places = [process.env.CHROMIUM, ...NAMES.flatMap(onPath), ...USUAL_PLACES];
  return [...places, chromium.executablePath()].find((file) => file && existsSync(file));
}

function installWithApt() {
  if (process.getuid?.() !== 0 || !onPath("apt-get").some(existsSync)) return;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  attempt(["apt-get", "update", "-qq"], { env });
  const packages = ["chromium", "fonts-liberation"];
  attempt(["apt-get", "install", "-qq", "--no-install-recommends", ...packages], { env });
}

function installWithPlaywright() {
  attempt(node("node_modules/playwright-core/cli.js", "install", "--no-shell", "chromium"));
}

/** Returns the browser's path. */
export async function installChromium() {
  let found = await findChromium();
  if (!found) heading("Installing Chromium");
  for (const install of [installWithApt, installWithPlaywright]) {
    if (found) break;
    install();
    found = await findChromium();
  }
  if (found) return found;
  throw new Stop("Chromium could not be installed. Install it, or set CHROMIUM to its path.");
}
