// `npm run release [-- VERSION | --check]`: builds every file of a release into dist/.
import { cpSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";

import { buildPlugin, installNodePackages, installSidecar, tool } from "./lib/install.mjs";
import { Stop, heading, main, root, run, say } from "./lib/run.mjs";
import { currentVersion, filesBehind, writeVersion } from "./lib/version.mjs";

const PLUGIN_FILES = ["main.js", "manifest.json", "styles.css"];

function check(version) {
  const behind = filesBehind(version).map(([name]) => name);
  if (behind.length > 0) {
    throw new Stop(`Not at version ${version}: ${behind.join(", ")}. Run npm run release.`);
  }
  say(`Every file is at version ${version}.`);
}

function build(version) {
  const dist = join(root, "dist");
  writeVersion(version);
  installNodePackages();
  installSidecar(["dev"]);
  buildPlugin();
  rmSync(dist, { recursive: true, force: true });
  heading("Building the sdist and the wheel");
  run(tool("python", "-m", "build", "--no-isolation"), "The messages above say why.");
  for (const name of PLUGIN_FILES) {
    cpSync(join(root, "sidecar/wikiwright/setup/plugin", name), join(dist, name));
  }
  heading(`Attach these to a release whose tag is ${version}`);
  for (const name of readdirSync(dist)) say(`dist/${name}`);
}

await main(([argument]) => {
  if (argument === "--check") check(currentVersion());
  else build(argument ?? currentVersion());
});
