// The whole vault's problems, kept current without checking the whole vault for every edit.
import { type Cause, operations, type Problem } from "@schema/check";
import { Component } from "obsidian";

import { hasCode } from "../../sidecar/errors";
import type { Changed } from "../../sidecar/protocol";
import type { Sidecar } from "../../sidecar/sidecar";
import { Signal } from "../../signal";

const PAUSE_MS = 300;
const WHOLE_PAUSE_MS = 1000;
/** On a vault where a whole check is slow, it waits for a pause this many times as long. */
const PAUSE_PER_CHECK = 3;

export class ProblemStore extends Component {
  readonly changed = new Signal();
  /** Null until the first check is done. */
  totals: { notes: number; links: number } | null = null;
  causes: Cause[] = [];
  error: unknown = null;
  private byPath = new Map<string, Problem[]>();
  private readonly stale = new Set<string>();
  private timers = { some: 0, whole: 0 };
  private isWholeDue = false;
  private wholeMs = 0;
  private queue = Promise.resolve();

  constructor(private readonly sidecar: Sidecar) {
    super();
  }

  onload(): void {
    this.register(this.sidecar.changed.subscribe((changed) => this.schedule(changed)));
    this.register(() => Object.values(this.timers).forEach((timer) => window.clearTimeout(timer)));
  }

  /** The app composes a name's accents, and the disk may not. */
  in(path: string): Problem[] {
    return this.byPath.get(path.normalize()) ?? [];
  }

  /** By path, and then by place. */
  all(): Problem[] {
    return [...this.byPath.keys()].sort().flatMap((path) => this.in(path));
  }

  get count(): number {
    return [...this.byPath.values()].reduce((sum, problems) => sum + problems.length, 0);
  }

  /** Never rejects: a failure is left in `error`. */
  checkVault(): Promise<void> {
    this.isWholeDue = true;
    return this.inTurn(async () => {
      if (!this.isWholeDue) return;
      this.isWholeDue = false;
      this.stale.clear();
      const startedAt = Date.now();
      const { notes, links, problems, causes } = await this.sidecar.call(operations.check, {});
      this.wholeMs = this.totals ? Date.now() - startedAt : 0; // The first also waits for the index.
      [this.totals, this.causes, this.byPath, this.error] = [{ notes, links }, causes, grouped(problems), null];
      this.changed.emit();
    });
  }

  checkFiles(paths: string[]): Promise<void> {
    if (!this.totals) return this.checkVault();
    return this.inTurn(async () => {
      const before = paths.flatMap((path) => this.in(path));
      const { problems } = await this.sidecar.call(operations.check, { paths });
      for (const path of paths) this.byPath.delete(path.normalize());
      for (const [path, found] of grouped(problems)) this.byPath.set(path, found);
      // Only a whole check can word the causes.
      if (causesOf(before) !== causesOf(problems)) this.schedule({ paths: [], everything: true });
      if (before.length || problems.length) this.changed.emit();
    });
  }

  private schedule({ paths, everything }: Changed): void {
    if (!this.totals) return void this.checkVault();
    for (const path of paths) this.stale.add(path);
    this.isWholeDue ||= everything || this.error !== null;
    for (const timer of Object.values(this.timers)) window.clearTimeout(timer);
    const checkStale = () => {
      if (this.stale.size) void this.checkFiles([...this.stale]);
      this.stale.clear();
    };
    const pause = Math.max(WHOLE_PAUSE_MS, PAUSE_PER_CHECK * this.wholeMs);
    this.timers = {
      some: window.setTimeout(checkStale, PAUSE_MS),
      whole: this.isWholeDue ? window.setTimeout(() => void this.checkVault(), pause) : 0,
    };
  }

  /** One check at a time, so that an older answer never replaces a newer one. */
  private inTurn(check: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue.then(check).catch((error: unknown) => {
      if (hasCode(error, "no-file")) return void this.checkVault();
      // The next sidecar announces itself, and is asked afresh.
      if (hasCode(error, "sidecar-stopped", "no-sidecar")) return;
      this.error = error;
      this.changed.emit();
    }));
  }
}

function grouped(problems: Problem[]): Map<string, Problem[]> {
  return groupBy(problems, (problem) => problem.path.normalize());
}

export function groupBy(problems: Problem[], keyOf: (problem: Problem) => string): Map<string, Problem[]> {
  const groups = new Map<string, Problem[]>();
  for (const problem of problems) {
    const group = groups.get(keyOf(problem));
    if (group) group.push(problem);
    else groups.set(keyOf(problem), [problem]);
  }
  return groups;
}

function causesOf(problems: Problem[]): string {
  return problems
    .map((problem) => problem.cause)
    .sort()
    .join("\n");
}
