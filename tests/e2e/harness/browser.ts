import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";

import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

let launched: Promise<Browser> | undefined;

/** One for each test file: $CHROMIUM, else one on the PATH, else Playwright's own. */
export function browser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  return (launched ??= chromium.launch({
    executablePath: process.env.CHROMIUM || onPath,
    args: ["--disable-gpu", "--disable-quic"],
  }));
}

after(async () => (await launched)?.close());
