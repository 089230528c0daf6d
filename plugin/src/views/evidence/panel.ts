import { operations } from "@schema/evidence";

import { hasCode, messageOf } from "../../sidecar/errors";
import { Panel } from "../../ui/panel";
import { renderBusy, renderEmpty, renderError } from "../../ui/states";
import { renderSheet } from "./sheet";

export const EVIDENCE_VIEW = "wikiwright-evidence";

/** The evidence of the current page, kept current as the page or the choice of page changes. */
export class EvidencePanel extends Panel {
  private calling = new AbortController();
  private path: string | undefined;
  /** What is drawn, so that an unchanged answer leaves the focus and the scrolling alone. */
  private shown = "";

  getViewType(): string {
    return EVIDENCE_VIEW;
  }

  getDisplayText(): string {
    return "Evidence";
  }

  getIcon(): string {
    return "file-search";
  }

  protected build(): void {
    const refresh = () => void this.refresh();
    this.registerEvent(this.app.workspace.on("file-open", refresh));
    this.register(this.plugin.sidecar.changed.subscribe(refresh));
    this.register(() => this.calling.abort());
    refresh();
  }

  private async refresh(): Promise<void> {
    this.calling.abort();
    const { signal } = (this.calling = new AbortController());
    const path = this.app.workspace.getActiveFile()?.path;
    if (path === undefined) return this.showNone("Open a page to see its evidence.");
    if (path !== this.path) this.draw("busy", (el) => renderBusy(el, "Reading the page…"));
    this.path = path;
    try {
      const sheet = await this.plugin.sidecar.call(operations.evidenceSheet, { path }, { signal });
      if (!signal.aborted) this.draw(JSON.stringify(sheet), (el) => renderSheet(this.app, el, sheet));
    } catch (error) {
      if (signal.aborted) return;
      if (hasCode(error, "no-evidence")) return this.showNone(messageOf(error));
      this.draw(messageOf(error), (el) => renderError(el, error, [{ text: "Try again", run: () => this.refresh() }]));
    }
  }

  private showNone(text: string): void {
    this.draw(text, (el) => renderEmpty(el, { icon: "file-search", title: "No evidence", text }));
  }

  private draw(content: string, render: (el: HTMLElement) => unknown): void {
    if (content === this.shown) return;
    this.shown = content;
    this.body.empty();
    render(this.body);
  }
}
