import type { Quote } from "@schema/ask";
import { type App, type Component, MarkdownRenderer } from "obsidian";

import { noticeError } from "../../ui/states";

const SPACED = /[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\d]/u;

/** Draws a passage as its page does. The sidecar has taken out whatever would load or run. */
export function renderPassage(app: App, parent: HTMLElement, quote: Quote, owner: Component): void {
  const el = parent.createDiv({ cls: "wikiwright-quote", attr: { dir: "auto" } });
  const { markdown, marks = [] } = quote;
  if (!markdown || quote.wording) {
    el.setText(quote.text);
    return mark(el, marks);
  }
  el.addClass("wikiwright-ask-passage", "markdown-rendered");
  MarkdownRenderer.render(app, markdown, el, quote.path, owner).then(() => mark(el, marks), noticeError);
}

function mark(el: HTMLElement, words: string[]): void {
  if (!words.length) return;
  const pattern = new RegExp(`(${words.map(asPattern).join("|")})`, "u");
  const walker = el.ownerDocument.createTreeWalker(el, NodeFilter.SHOW_TEXT);
  const nodes: Text[] = [];
  while (walker.nextNode()) nodes.push(walker.currentNode as Text);
  for (const node of nodes) {
    const parts = node.data.split(pattern);
    if (parts.length > 1) node.replaceWith(...parts.map((text, n) => (n % 2 ? createEl("mark", { text }) : text)));
  }
}

function asPattern(word: string): string {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return SPACED.test(word) ? `(?<![\\p{L}\\d])${literal}(?![\\p{L}\\d])` : literal;
}
