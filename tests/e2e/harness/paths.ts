import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** Tests run from the bundles that run.mjs writes to build/e2e. */
export const BUILD = dirname(fileURLToPath(import.meta.url));
export const REPOSITORY = join(BUILD, "..", "..");
export const PYTHON = join(REPOSITORY, ".venv", process.platform === "win32" ? "Scripts/python.exe" : "bin/python");
export const SIDECAR = [PYTHON, "-P", "-m", "wikiwright"];
export const DEMO = join(REPOSITORY, "examples", "demo");
