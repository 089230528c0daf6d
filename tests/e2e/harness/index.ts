// What a test uses: `const app = await launch(t, { files })`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";

import { Obsidian } from "./app";
import { browser } from "./browser";
import type { Start } from "./contract";
import { BUILD, PYTHON, REPOSITORY } from "./paths";
import { newVault, removeFolder, type VaultOptions } from "./vault";
import { PATIENCE_MS } from "./waiting";

export type { Obsidian } from "./app";
export { DEMO, PYTHON, REPOSITORY, SIDECAR } from "./paths";
export { eventually, expectTexts } from "./waiting";

export interface Options extends VaultOptions {
  /** The plugin's per-device settings. */
  settings?: Record<string, string | boolean>;
  /** What else the app has kept on this device. */
  remembered?: Record<string, unknown>;
  secrets?: Record<string, string>;
  /** Which of the builds in run.mjs to load. */
  build?: "plugin" | "unreleased";
  /** What the plugin takes the system for. */
  platform?: string;
  appVersion?: string;
  sidebar?: Start["sidebar"];
  /** Runs when the files are in place, before the plugin loads. */
  before?: (app: Obsidian) => void | Promise<void>;
}

/** Starts the app on a new vault with an empty home. Any error in the page fails the test. */
export async function launch(t: TestContext, options: Options = {}): Promise<Obsidian> {
  const { folder, root, home, configFolder, env } = newVault(options);
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await (await browser()).newPage({ viewport: { width: 1280, height: 800 }, permissions });
  const app = new Obsidian(page, root, home, env);
  const errors: string[] = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  t.after(async () => {
    await app.lastPicture(t.name);
    await page.context().close();
    await app.bridge.close();
    removeFolder(folder);
    if (app.bridge.log.trim()) t.diagnostic(`The sidecar logged: ${app.bridge.log.slice(-2000)}`);
    assert.deepEqual(errors, []);
  });

  await options.before?.(app);

  await app.bridge.connect();
  // Answered here, with no server: the clipboard works only on such an origin.
  await page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "<!doctype html><body>" }));
  await page.goto("http://localhost/");
  for (const path of ["app.css", "plugin/styles.css"]) await page.addStyleTag({ path: join(BUILD, path) });
  await page.addScriptTag({ path: join(BUILD, "app.js") });
  await page.evaluate((start) => window.obsidian.start(start), {
    root,
    home,
    env: { ...env, PATH: options.env?.PATH ?? "" },
    platform: options.platform ?? process.platform,
    configFolder,
    localStorage: { ...options.remembered, ...(options.settings && { "wikiwright-settings": { version: 1, values: options.settings } }) },
    secrets: options.secrets ?? {},
    appVersion: options.appVersion ?? "1.14.4",
    sidebar: options.sidebar ?? [],
    manifest: readFileSync(join(BUILD, "plugin", "manifest.json"), "utf8"),
    main: readFileSync(join(BUILD, options.build ?? "plugin", "main.js"), "utf8"),
  });
  return app;
}

/** The constants of a Python module, as JSON: `pythonValue("tests.support.knowledge_base", "FILES")`. */
export function pythonValue<Value>(module: string, name: string): Value {
  const code = `import json, ${module}; print(json.dumps(${module}.${name}))`;
  return JSON.parse(spawnSync(PYTHON, ["-c", code], { cwd: REPOSITORY, encoding: "utf8" }).stdout) as Value;
}
