// Calls to the sidecar: typed, with a deadline, progress and cancelling.
import { operations } from "@schema/history";
import { CancellationTokenSource, ErrorCodes, type MessageConnection, ResponseError } from "vscode-jsonrpc/browser";

import type { Operation } from "../../../shared-schema/operation";
import { messageOf, SidecarError } from "./errors";
import type { Applied, PlanPreview, Progress } from "./protocol";
import { type Host, Supervisor } from "./supervisor";

const DEADLINE_MS = 120_000;
const MAY_HAVE_WRITTEN = "The change is either whole or not made: look at your notes before trying again.";

type Effect = Operation<never, unknown>["effect"];

export interface CallOptions {
  /** Aborting rejects with the code `aborted`. A write is never aborted. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Milliseconds to wait with no answer and no progress. */
  deadline?: number;
}

interface CallingHost extends Host {
  /** Brings the sidecar up to date with the open editors, and for a plan or a write the disk too. */
  prepare(effect: Effect): Promise<void> | void;
  aroundWrite(plan: PlanPreview, write: () => Promise<Applied>): Promise<Applied>;
}

export class Sidecar extends Supervisor {
  private sentSettings = "";

  constructor(protected override readonly host: CallingHost) {
    super(host);
    this.statusChanged.subscribe(() => (this.sentSettings = ""));
  }

  get root(): string {
    return this.host.root;
  }

  /** Waits for a sidecar that is starting. Rejects with a `SidecarError`. */
  call<Params, Result>(
    operation: Operation<Params, Result>,
    params: NoInfer<Params>,
    options: CallOptions = {},
  ): Promise<Result> {
    return this.request(`wikiwright/${operation.name}`, params, options, operation.effect);
  }

  async apply(plan: PlanPreview): Promise<Applied> {
    await this.host.prepare("write");
    return this.host.aroundWrite(plan, () => this.call(operations.apply, { plan: plan.id }));
  }

  /** For the standard LSP requests. */
  async request<Result>(method: string, params: unknown, options: CallOptions = {}, effect: Effect = "read") {
    const isWrite = effect === "write";
    const wait = new Wait(options.deadline ?? DEADLINE_MS, isWrite ? undefined : options.signal);
    const unsubscribe = this.progress.subscribe((progress) => {
      if (method !== `wikiwright/${progress.operation}`) return;
      wait.extend();
      options.onProgress?.(progress);
    });
    try {
      const connection = await wait.for(this.running());
      this.sendSettings(); // The app does not say when a secret's value changes.
      await wait.for(Promise.resolve(this.host.prepare(effect)));
      return await wait.for(connection.sendRequest<Result>(method, params, wait.cancellation.token));
    } catch (error) {
      throw explained(error, isWrite);
    } finally {
      unsubscribe();
      wait.end();
    }
  }

  /** Dropped when no sidecar runs: the next one is told everything afresh. */
  notify(method: string, params: object): void {
    this.connection?.sendNotification(method, params).catch(() => undefined);
  }

  sendSettings(): void {
    const wikiwright = this.host.settings();
    if (JSON.stringify(wikiwright) === this.sentSettings) return;
    this.sentSettings = JSON.stringify(wikiwright);
    this.notify("workspace/didChangeConfiguration", { settings: { wikiwright } });
  }

  /** Waits for a sidecar that is starting, and rejects if there is none. */
  running(): Promise<MessageConnection> {
    return new Promise((resolve, reject) => {
      const look = () => {
        if (this.status.state === "starting" || this.status.state === "restarting") return;
        unsubscribe();
        if (this.connection) resolve(this.connection);
        else reject(new SidecarError("no-sidecar", "The Wikiwright sidecar is not running. Its settings say why."));
      };
      const unsubscribe = this.statusChanged.subscribe(look);
      look();
    });
  }
}

/** Ends a call at its deadline or when it is aborted, and asks the sidecar to stop too. */
class Wait {
  readonly cancellation = new CancellationTokenSource();
  private timer = 0;
  private giveUp!: (error: SidecarError) => void;
  private readonly givenUp = new Promise<never>((_, reject) => (this.giveUp = reject));

  constructor(
    private readonly deadline: number,
    private readonly signal?: AbortSignal,
  ) {
    this.givenUp.catch(() => this.cancellation.cancel());
    this.extend();
    if (signal?.aborted) this.abort();
    signal?.addEventListener("abort", this.abort);
  }

  for<Value>(step: Promise<Value>): Promise<Value> {
    return Promise.race([this.givenUp, step]);
  }

  extend(): void {
    window.clearTimeout(this.timer);
    const late = () => this.giveUp(new SidecarError("timeout", "The sidecar did not answer in time."));
    this.timer = window.setTimeout(late, this.deadline);
  }

  end(): void {
    window.clearTimeout(this.timer);
    this.signal?.removeEventListener("abort", this.abort);
  }

  private readonly abort = () => this.giveUp(new SidecarError("aborted", "Cancelled."));
}

function explained(error: unknown, isWrite: boolean): SidecarError {
  const advice = isWrite ? ` ${MAY_HAVE_WRITTEN}` : "";
  if (error instanceof SidecarError) {
    return error.code === "timeout" ? new SidecarError(error.code, error.message + advice) : error;
  }
  if (!(error instanceof ResponseError)) return new SidecarError("failed", messageOf(error));
  if (error.code === ErrorCodes.PendingResponseRejected) {
    return new SidecarError("sidecar-stopped", `The sidecar stopped before it answered.${advice}`);
  }
  return new SidecarError((error.data as { code?: string } | undefined)?.code ?? "failed", error.message);
}
