import type { App, TFile } from "obsidian";

const APPEAR_TRIES = 20;
const APPEAR_MS = 100;

/** The app hears of a file that the sidecar made a moment after the sidecar says so. */
export async function appeared(app: App, path: string): Promise<TFile | null> {
  const find = () => app.vault.getFileByPath(path) ?? app.vault.getFileByPath(path.normalize());
  for (let tries = 0; tries < APPEAR_TRIES && !find(); tries++) await sleep(APPEAR_MS);
  return find();
}
