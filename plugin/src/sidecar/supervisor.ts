// Keeps one sidecar running: finds it, greets it, and restarts it with back-off.
import { pathToFileURL } from "node:url";

import type { MessageConnection } from "vscode-jsonrpc/browser";

import { Signal } from "../signal";
import { Child } from "./child";
import { messageOf } from "./errors";
import { findSidecar, type Found, type Search } from "./find";
import { startHeartbeat } from "./heartbeat";
import type { Changed, Progress, Published } from "./protocol";

const BACK_OFF_MS = [250, 500, 1000, 2000, 4000];
/** A run this long counts as healthy, and the back-off starts over. */
const HEALTHY_MS = 60_000;
const GREETING_MS = 60_000;

export type Status =
  | { state: "stopped" | "starting" | "restarting" }
  | ({ state: "running"; rejected: string[] } & Found)
  | { state: "missing"; rejected: string[] }
  | { state: "failed"; reason: string; log: string };

export interface Host {
  root: string;
  configFolder: string;
  version: string;
  configuredPath(): string;
  settings(): Record<string, unknown>;
}

export class Supervisor {
  status: Status = { state: "starting" };
  readonly statusChanged = new Signal<Status>();
  /** Also emitted, with `everything`, each time a sidecar has finished indexing. */
  readonly changed = new Signal<Changed>();
  readonly diagnostics = new Signal<Published>();
  readonly progress = new Signal<Progress>();
  /** Warnings for the user, such as a broken config file or a recovered write. */
  readonly messages = new Signal<string>();
  /** It runs, but has not answered for some seconds. */
  isHanging = false;
  readonly hangingChanged = new Signal<boolean>();

  private stopHeartbeat?: () => void;
  private child: Child | null = null;
  private failures = 0;
  private timer = 0;
  /** Goes up with every start and stop, so that a slow search knows that it was overtaken. */
  private attempt = 0;

  constructor(protected readonly host: Host) {}

  /** Starts afresh, ending the sidecar that runs now. */
  start(): void {
    this.failures = 0;
    this.end({ state: "starting" });
    void this.run();
  }

  stop(): void {
    this.end({ state: "stopped" });
  }

  protected get connection(): MessageConnection | null {
    return this.status.state === "running" && this.child ? this.child.connection : null;
  }

  private end(status: Status): void {
    this.attempt++;
    window.clearTimeout(this.timer);
    this.stopHeartbeat?.();
    this.setHanging(false);
    this.child?.stop();
    this.child = null;
    this.setStatus(status);
  }

  private setHanging(isHanging: boolean): void {
    if (isHanging !== this.isHanging) this.hangingChanged.emit((this.isHanging = isHanging));
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.statusChanged.emit(status);
  }

  private async run(): Promise<void> {
    const attempt = this.attempt;
    try {
      const search = await findSidecar(this.host.configuredPath(), this.host.version);
      if (attempt === this.attempt) await this.greet(search);
    } catch (error) {
      if (attempt === this.attempt) this.retry(messageOf(error), 0);
    }
  }

  private async greet({ found, rejected }: Search): Promise<void> {
    if (!found) return this.setStatus({ state: "missing", rejected });
    const { root, configFolder } = this.host;
    const startedAt = Date.now();
    const child = new Child(found.command, root, (reason) => this.retry(reason, Date.now() - startedAt));
    const { connection } = (this.child = child);
    connection.onNotification("wikiwright/changed", (changed: Changed) => this.changed.emit(changed));
    connection.onNotification("wikiwright/progress", (progress: Progress) => this.progress.emit(progress));
    connection.onNotification("textDocument/publishDiagnostics", (sent: Published) => this.diagnostics.emit(sent));
    connection.onNotification("window/showMessage", (sent: { message: string }) => this.messages.emit(sent.message));

    this.timer = window.setTimeout(() => this.retry("It did not answer in time.", 0), GREETING_MS);
    await connection.sendRequest("initialize", {
      processId: null,
      clientInfo: { name: "Obsidian", version: this.host.version },
      rootUri: pathToFileURL(root).href,
      capabilities: {},
      initializationOptions: { configFolder, settings: this.host.settings() },
    });
    await connection.sendNotification("initialized", {});
    if (this.child !== child) return;
    window.clearTimeout(this.timer);
    this.stopHeartbeat = startHeartbeat(connection, (isAnswering) => this.setHanging(!isAnswering));
    this.setStatus({ state: "running", rejected, ...found });
  }

  private retry(reason: string, ranFor: number): void {
    if (ranFor > HEALTHY_MS) this.failures = 0;
    const delay = BACK_OFF_MS[this.failures++];
    if (delay === undefined) return this.end({ state: "failed", reason, log: this.child?.log.trim() ?? "" });
    this.end({ state: "restarting" });
    this.timer = window.setTimeout(() => void this.run(), delay);
  }
}
