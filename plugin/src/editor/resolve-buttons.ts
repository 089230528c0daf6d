// "Resolve" beside each open contradiction, in the editor and in Reading view.
import type { Extension } from "@codemirror/state";
import { Decoration, WidgetType } from "@codemirror/view";
import type { Contradiction } from "@schema/resolve";
import { type MarkdownPostProcessor, MarkdownRenderChild } from "obsidian";

import { addButton } from "../ui/buttons";
import type { ContradictionStore } from "../views/contradictions/store";
import { pushedDecorations } from "./pushed";

type Open = (entry: Contradiction) => unknown;

const firstLine = (entry: Contradiction) => entry.text.split("\n", 1)[0]?.trim() ?? "";

function addResolveButton(parent: HTMLElement, entry: Contradiction, open: Open): HTMLElement {
  const button = addButton(parent, { text: "Resolve", run: () => open(entry) });
  button.addClass("wikiwright-resolve-here");
  // Live Preview takes a click in a callout for a wish to edit it.
  button.addEventListener("click", (event) => event.stopPropagation());
  return button;
}

class ResolveWidget extends WidgetType {
  constructor(
    private readonly entry: Contradiction,
    private readonly open: Open,
  ) {
    super();
  }

  eq({ entry }: ResolveWidget): boolean {
    return entry.digest === this.entry.digest && entry.entry === this.entry.entry;
  }

  toDOM(): HTMLElement {
    return addResolveButton(createSpan(), this.entry, this.open);
  }
}

export function editorResolveButtons(store: ContradictionStore, open: Open): Extension {
  return pushedDecorations({
    subscribe: (refresh) => store.changed.subscribe(refresh),
    decorations({ doc }, path) {
      const placed = store.on(path).map((entry) => ({ entry, line: doc.line(Math.min(entry.line, doc.lines)) }));
      if (placed.some(({ entry, line }) => line.text.trim() !== firstLine(entry))) return null;
      const widget = (entry: Contradiction) => Decoration.widget({ widget: new ResolveWidget(entry, open), side: 1 });
      return Decoration.set(
        placed.map(({ entry, line }) => widget(entry).range(line.to)),
        true,
      );
    },
  });
}

export function readingResolveButtons(store: ContradictionStore, open: Open): MarkdownPostProcessor {
  return (el, context) => {
    const title = el.querySelector<HTMLElement>("h2, h3, h4, .callout-title, blockquote > p");
    if (!title) return;
    const titleText = title.getText().trim();
    let buttons: HTMLElement[] = [];
    const isHere = (entry: Contradiction) => {
      const section = context.getSectionInfo(el); // Often null, and then the title has to do.
      if (section) return section.lineStart < entry.line && entry.line <= section.lineEnd + 1;
      return titleText !== "" && firstLine(entry).endsWith(titleText);
    };
    const draw = () => {
      for (const button of buttons) button.remove();
      buttons = store
        .on(context.sourcePath)
        .filter(isHere)
        .map((entry) => addResolveButton(title, entry, open));
    };
    const child = new MarkdownRenderChild(el);
    child.register(store.changed.subscribe(draw));
    context.addChild(child);
    draw();
  };
}
