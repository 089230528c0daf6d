// The side panel's tab in the app's workspace.
import { ItemView, type Plugin, type ViewStateResult, type WorkspaceLeaf } from "obsidian";

/** What the tab needs of the panel that it shows. */
interface Pages {
  readonly el: HTMLElement;
  readonly shownId: string;
  show(id: string): unknown;
}

export const PANEL_VIEW = "wikiwright";
export const PANEL_ICON = "heart-pulse";
/** A saved workspace may hold a tab of the type `wikiwright-<page>` for each of these. */
const OWN_TABS = ["problems", "contradictions", "ask", "scan", "clew", "evidence"];

export function registerPanelView(plugin: Plugin, panel: Pages): void {
  const { workspace } = plugin.app;
  plugin.registerView(PANEL_VIEW, (leaf) => new PanelView(leaf, panel));
  for (const page of OWN_TABS) plugin.registerView(`wikiwright-${page}`, (leaf) => new Tab(leaf, `wikiwright-${page}`));

  // One of those tabs becomes the panel, on its own page, and the others close.
  let isGathering = false;
  const gather = async () => {
    const tabs = OWN_TABS.flatMap((page) => workspace.getLeavesOfType(`wikiwright-${page}`).map((leaf) => ({ leaf, page })));
    if (!tabs.length || isGathering || !workspace.layoutReady) return;
    isGathering = true;
    const inSight = tabs.find(({ leaf }) => leaf.view.containerEl.isShown());
    const kept = workspace.getLeavesOfType(PANEL_VIEW).length ? undefined : (inSight ?? tabs[0]);
    for (const tab of tabs) if (tab !== kept) tab.leaf.detach();
    await kept?.leaf.setViewState({ type: PANEL_VIEW, state: { page: kept.page } });
    isGathering = false;
  };
  plugin.registerEvent(workspace.on("layout-change", gather));
  workspace.onLayoutReady(gather);
}

class Tab extends ItemView {
  constructor(
    leaf: WorkspaceLeaf,
    private readonly type: string,
  ) {
    super(leaf);
  }

  getViewType(): string {
    return this.type;
  }

  getDisplayText(): string {
    return "Wikiwright";
  }

  getIcon(): string {
    return PANEL_ICON;
  }
}

class PanelView extends Tab {
  constructor(
    leaf: WorkspaceLeaf,
    private readonly panel: Pages,
  ) {
    super(leaf, PANEL_VIEW);
  }

  getState(): Record<string, unknown> {
    return { page: this.panel.shownId };
  }

  setState(state: { page?: string } | undefined, result: ViewStateResult): Promise<void> {
    // A page may call the sidecar, which starts when the layout is ready.
    this.app.workspace.onLayoutReady(() => this.panel.show(state?.page ?? this.panel.shownId));
    return super.setState(state, result);
  }

  protected onOpen(): Promise<void> {
    this.contentEl.addClass("wikiwright-panel");
    this.contentEl.append(this.panel.el);
    return Promise.resolve();
  }
}
