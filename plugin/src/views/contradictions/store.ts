// The open contradictions, kept current.
import { type Contradiction, type Contradictions, operations } from "@schema/resolve";
import { Component, debounce } from "obsidian";

import { hasCode } from "../../sidecar/errors";
import type { Sidecar } from "../../sidecar/sidecar";
import { Signal } from "../../signal";

const PAUSE_MS = 700;

export class ContradictionStore extends Component {
  readonly changed = new Signal();
  /** Null until first read. */
  listed: Contradictions | null = null;
  error: unknown = null;
  private queue = Promise.resolve();
  private isDue = false;

  constructor(private readonly sidecar: Sidecar) {
    super();
  }

  onload(): void {
    const refreshSoon = debounce(() => void this.refresh(), PAUSE_MS, true);
    this.register(this.sidecar.changed.subscribe(() => void (this.listed ? refreshSoon() : this.refresh())));
    this.register(() => refreshSoon.cancel());
  }

  on(page: string): Contradiction[] {
    const isHere = (record: { page: string }) => record.page.normalize() === page.normalize();
    return (this.listed?.contradictions ?? []).flatMap((entry) => {
      // One that is recorded on two pages is shown where it stands here, and settled from the first.
      const here = [entry, ...entry.also_on].find(isHere);
      return here ? [{ ...entry, line: here.line, text: here.text }] : [];
    });
  }

  /** Never rejects: a failure is left in `error`. */
  refresh(): Promise<void> {
    this.isDue = true;
    return (this.queue = this.queue.then(() => (this.isDue ? this.read() : undefined)));
  }

  private async read(): Promise<void> {
    this.isDue = false;
    try {
      const listed = await this.sidecar.call(operations.contradictions, {});
      if (!this.error && JSON.stringify(listed) === JSON.stringify(this.listed)) return;
      [this.listed, this.error] = [listed, null];
    } catch (error) {
      if (hasCode(error, "sidecar-stopped", "no-sidecar")) return;
      this.error = error;
    }
    this.changed.emit();
  }
}
