import type * as api from "obsidian";

import type { App } from "./app";
import { Component } from "./component";
import { setIcon, setTooltip } from "./helpers";
import type { WorkspaceLeaf } from "./workspace";

export abstract class View extends Component {
  app: App;
  icon = "file";
  navigation = false;
  containerEl = createDiv("workspace-leaf-content");

  constructor(public leaf: WorkspaceLeaf) {
    super();
    this.app = leaf._app;
  }

  abstract getViewType(): string;

  abstract getDisplayText(): string;

  getIcon(): string {
    return this.icon;
  }

  getState(): Record<string, unknown> {
    return {};
  }

  setState(state: unknown, result: api.ViewStateResult): Promise<void>;
  setState(): Promise<void> {
    return Promise.resolve();
  }

  onResize(): void {}

  protected async onOpen(): Promise<void> {}

  protected async onClose(): Promise<void> {}

  _open(parent: HTMLElement): Promise<void> {
    this.containerEl.dataset.type = this.getViewType();
    parent.append(this.containerEl);
    new ResizeObserver(() => requestAnimationFrame(() => this.onResize())).observe(this.containerEl);
    this.load();
    return this.onOpen();
  }

  _close(): Promise<void> {
    this.containerEl.remove();
    this.unload();
    return this.onClose();
  }
}

export abstract class ItemView extends View {
  /** The app hides it in a sidebar, actions and all. */
  protected readonly headerEl = this.containerEl.createDiv("view-header");
  contentEl: HTMLElement = this.containerEl.createDiv("view-content");

  addAction(icon: string, title: string, callback: (event: MouseEvent) => unknown): HTMLElement {
    const button = this.headerEl.createEl("button", "clickable-icon view-action");
    setIcon(button, icon);
    setTooltip(button, title);
    button.addEventListener("click", callback);
    return button;
  }
}

export class EmptyView extends ItemView {
  getViewType(): string {
    return "empty";
  }

  getDisplayText(): string {
    return "New tab";
  }
}
