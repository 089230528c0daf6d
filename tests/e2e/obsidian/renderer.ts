import markdownIt from "markdown-it";

import type { App } from "./app";
import type { Component } from "./component";

const markdown = markdownIt({ breaks: true });

markdown.inline.ruler.before("link", "wikilink", (state, isSilent) => {
  const match = /^!?\[\[([^\]|\n]+?)(?:\\?\|([^\]\n]*))?\]\]/.exec(state.src.slice(state.pos));
  if (!match) return false;
  const [all, target = "", shown = target.replace("#", " > ")] = match;
  const el = all.startsWith("!")
    ? createSpan({ cls: "internal-embed", text: shown, attr: { src: target } })
    : createEl("a", { cls: "internal-link", text: shown, href: target, attr: { "data-href": target } });
  if (!isSilent) state.push("html_inline", "", 0).content = el.outerHTML;
  state.pos += all.length;
  return true;
});

/** Draws each top-level block in its own element and runs the post-processors on it, as the app does. */
export async function renderBlocks(
  app: App,
  text: string,
  el: HTMLElement,
  sourcePath: string,
  owner: Component,
  hasLines: boolean,
) {
  const body = text.replace(/^---\n[^]*?\n---(?=\n|$)/, (properties) => properties.replace(/[^\n]/g, ""));
  const tokens = markdown.parse(body, {});
  for (let start = 0, end = 0; end < tokens.length; end++) {
    if (tokens[end]?.level !== 0 || tokens[end]?.nesting === 1) continue;
    const block = el.createDiv();
    const [lineStart = 0, after = 0] = tokens[start]?.map ?? [];
    block.innerHTML = markdown.renderer.render(tokens.slice(start, end + 1), markdown.options, {});
    start = end + 1;
    for (const link of block.findAll("a:not(.internal-link, [href*=':'])")) {
      link.addClass("internal-link");
      link.dataset.href = decodeURI(link.getAttr("href") ?? "");
    }
    const getSectionInfo = () => (hasLines ? { text, lineStart, lineEnd: after - 1 } : null);
    const addChild = (child: unknown) => void owner.addChild(child as Component);
    for (const process of app.workspace._postProcessors) {
      await process(block, { docId: sourcePath, sourcePath, frontmatter: null, addChild, getSectionInfo });
    }
  }
}

/** As in the app, its links are drawn but nothing follows a click on one. */
export class MarkdownRenderer {
  static async render(app: App, text: string, el: HTMLElement, sourcePath: string, owner: Component): Promise<void> {
    const blocks = createDiv();
    el.addEventListener("click", (event) => (event.target as Element).closest("a") && event.preventDefault());
    await renderBlocks(app, text, blocks, sourcePath, owner, false);
    el.append(...blocks.querySelectorAll(":scope > div > *"));
  }
}
