// Tells the sidecar what the open notes hold, and keeps what it says about each.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { type App, Component, debounce, MarkdownView, type TFile } from "obsidian";

import type { Diagnostic, Published } from "../sidecar/protocol";
import type { Sidecar } from "../sidecar/sidecar";
import { Signal } from "../signal";

const SYNC_MS = 80;

export interface OpenNote {
  uri: string;
  version: number;
  text: string;
  /** Null until the sidecar has answered for this very text. */
  diagnostics: Diagnostic[] | null;
  /** The text when it was last known to be on disk. */
  saved?: string;
}

/**
 * The text comes from the workspace's views and not from CodeMirror: a table cell or an embed
 * has an editor of its own that names the note but holds only a part of it.
 */
export class OpenNotes extends Component {
  readonly diagnosed = new Signal<string>();
  readonly syncSoon = debounce(() => this.sync(), SYNC_MS);
  private readonly notes = new Map<string, OpenNote>();
  private version = 0;

  constructor(
    private readonly app: App,
    private readonly sidecar: Sidecar,
  ) {
    super();
  }

  onload(): void {
    const { vault, workspace } = this.app;
    this.registerEvent(workspace.on("editor-change", this.syncSoon));
    this.registerEvent(workspace.on("file-open", this.syncSoon));
    this.registerEvent(workspace.on("layout-change", this.syncSoon));
    this.registerEvent(vault.on("rename", this.syncSoon));
    // A note in Reading view has no editor to say that it was reloaded, but its metadata follows.
    this.registerEvent(this.app.metadataCache.on("changed", this.syncSoon));
    this.register(() => this.syncSoon.cancel());
    this.register(this.sidecar.diagnostics.subscribe((published) => this.take(published)));
    this.register(
      this.sidecar.statusChanged.subscribe(() => {
        this.notes.clear();
        this.sync();
      }),
    );
  }

  get(path: string): OpenNote | undefined {
    return this.notes.get(path);
  }

  sync(): void {
    if (this.sidecar.status.state !== "running") return;
    const views = this.views();
    for (const [path, { uri }] of this.notes) {
      if (views.has(path)) continue;
      this.notes.delete(path);
      this.sidecar.notify("textDocument/didClose", { textDocument: { uri } });
    }
    for (const [path, { view }] of views) this.send(path, asEdited(view.getViewData()));
  }

  /** Saves only what the user changed: a needless save would rewrite a note's line ends. */
  async save(): Promise<void> {
    this.sync();
    for (const [path, { view, file }] of this.views()) {
      const note = this.notes.get(path);
      const onDisk = await this.app.vault.read(file).catch(() => null);
      const text = asEdited(view.getViewData());
      // An unchanged text that differs from the disk is about to be reloaded.
      if (!note || onDisk === null || text === note.saved) continue;
      if (text !== asEdited(onDisk)) await view.save();
      note.saved = text;
    }
    this.sync();
  }

  /** One view for each open note; of two on the same note, the one being typed in. */
  private views(): Map<string, { view: MarkdownView; file: TFile }> {
    const { workspace } = this.app;
    const all = [
      ...workspace.getLeavesOfType("markdown").map((leaf) => leaf.view),
      workspace.getActiveViewOfType(MarkdownView),
    ];
    return new Map(
      all.flatMap((view) =>
        view instanceof MarkdownView && view.file ? [[view.file.path, { view, file: view.file }]] : [],
      ),
    );
  }

  private send(path: string, text: string): void {
    const known = this.notes.get(path);
    if (known?.text === text) return;
    const uri = known?.uri ?? pathToFileURL(join(this.sidecar.root, path)).href;
    const version = ++this.version;
    this.notes.set(path, { uri, version, text, diagnostics: null });
    if (known) {
      this.sidecar.notify("textDocument/didChange", { textDocument: { uri, version }, contentChanges: [{ text }] });
    } else {
      this.sidecar.notify("textDocument/didOpen", { textDocument: { uri, version, text, languageId: "markdown" } });
    }
  }

  private take({ uri, version, diagnostics }: Published): void {
    for (const [path, note] of this.notes) {
      if (note.uri !== uri || note.version !== version) continue;
      note.diagnostics = diagnostics;
      this.diagnosed.emit(path);
    }
  }
}

/** As CodeMirror holds it. */
function asEdited(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}
