// Running other programs from the checkout's root, with no shell in between.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** A failure that the user can act on. It is shown without a stack trace. */
export class Stop extends Error {}

export function say(text = "") {
  process.stdout.write(`${text}\n`);
}

export function heading(text) {
  say(`\n== ${text}`);
}

/** Runs a command with its output shown, and returns its exit status. */
export function attempt([program, ...args], options = {}) {
  const done = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (done.error) say(`${program} could not start: ${done.error.message}`);
  return done.status ?? 2;
}

export function run(command, advice, options = {}) {
  if (attempt(command, options) !== 0) throw new Stop(`${command.join(" ")} failed. ${advice}`);
}

export function succeeds([program, ...args]) {
  return spawnSync(program, args, { cwd: root, stdio: "ignore" }).status === 0;
}

/** On Windows npm is a batch file, which needs a shell, so its script is given to Node instead. */
export function npm(...args) {
  const script = process.env.npm_execpath;
  if (script?.endsWith("npm-cli.js")) return [process.execPath, script, ...args];
  return [...(process.platform === "win32" ? ["cmd", "/c"] : []), "npm", ...args];
}

export function node(...args) {
  return [process.execPath, ...args];
}

export async function main(work) {
  try {
    await work(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    process.stderr.write(`\n${error.message}\n`);
    process.exitCode = 1;
  }
}
