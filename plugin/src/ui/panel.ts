import { type App, ItemView, type WorkspaceLeaf } from "obsidian";

import type Wikiwright from "../main";
import { addButtons } from "./buttons";
import { renderSidecarStatus } from "./sidecar-status";
import { renderEmpty } from "./states";

/** A side panel. While there is no sidecar it says so in place of `body`, which keeps its content. */
export abstract class Panel extends ItemView {
  protected body!: HTMLElement;

  constructor(
    leaf: WorkspaceLeaf,
    protected readonly plugin: Wikiwright,
  ) {
    super(leaf);
  }

  /** Fills `body`, once. Calls made now wait for a sidecar that is still starting. */
  protected abstract build(): void;

  protected onOpen(): Promise<void> {
    const { sidecar } = this.plugin;
    this.contentEl.addClass("wikiwright-panel");
    const trouble = this.contentEl.createDiv("wikiwright-panel-body");
    this.body = this.contentEl.createDiv("wikiwright-panel-body");
    const showStatus = () => {
      const { status } = sidecar;
      const isDown = status.state === "missing" || status.state === "failed";
      this.body.toggle(!isDown);
      trouble.toggle(isDown);
      trouble.empty();
      if (!isDown) return;
      const title = status.state === "missing" ? "Install the sidecar" : "The sidecar stopped";
      const state = renderEmpty(trouble, { icon: "plug-zap", title });
      renderSidecarStatus(state, status);
      addButtons(state, [{ text: "Try again", primary: true, run: () => sidecar.start() }]);
    };
    showStatus();
    this.register(sidecar.statusChanged.subscribe(showStatus));
    this.build();
    return Promise.resolve();
  }
}

/** Shows the panel of this type, making it in the right sidebar if there is none. */
export async function revealPanel<View extends Panel>(
  app: App,
  type: string,
  kind: abstract new (...parameters: never[]) => View,
): Promise<View | null> {
  const leaf = await app.workspace.ensureSideLeaf(type, "right", { active: true, reveal: true });
  await leaf.loadIfDeferred();
  return leaf.view instanceof kind ? leaf.view : null;
}
