import { type MemoryResult, operations } from "@schema/memory";
import { Keymap, SuggestModal } from "obsidian";

import type Wikiwright from "../../main";
import { messageOf } from "../../sidecar/errors";
import { openAt } from "../../ui/open";

const RESULTS = 30;
const PROMPT = "Search what agents have learned";

export class MemorySearch extends SuggestModal<MemoryResult> {
  private latest: Promise<MemoryResult[]> = Promise.resolve([]);
  private calling = new AbortController();

  constructor(private readonly plugin: Wikiwright) {
    super(plugin.app);
    this.setPlaceholder(PROMPT);
  }

  /** A slow answer to an earlier query gives way to the answer to the latest. */
  async getSuggestions(query: string): Promise<MemoryResult[]> {
    this.calling.abort();
    this.calling = new AbortController();
    await (this.latest = this.search(query.trim(), this.calling.signal));
    return this.latest;
  }

  renderSuggestion({ title, subgraph, snippet, path }: MemoryResult, el: HTMLElement): void {
    el.addClass("wikiwright-memory-result");
    const head = el.createDiv("wikiwright-memory-head");
    head.createSpan({ cls: "wikiwright-memory-title", text: title });
    if (subgraph) head.createSpan({ cls: "wikiwright-tag", text: subgraph });
    if (snippet) el.createDiv({ cls: "wikiwright-memory-snippet", text: snippet });
    el.createDiv({ cls: "wikiwright-muted wikiwright-memory-path", text: path });
  }

  onChooseSuggestion({ path }: MemoryResult, event: MouseEvent | KeyboardEvent): void {
    void openAt(this.app, { path }, Keymap.isModEvent(event));
  }

  private async search(query: string, signal: AbortSignal): Promise<MemoryResult[]> {
    this.emptyStateText = query ? "Nothing in memory matches." : "Type a few words, or a question.";
    if (!query) return [];
    try {
      return (await this.plugin.sidecar.call(operations.memorySearch, { query, k: RESULTS }, { signal })).results;
    } catch (error) {
      if (!signal.aborted) this.emptyStateText = messageOf(error);
      return [];
    }
  }
}
