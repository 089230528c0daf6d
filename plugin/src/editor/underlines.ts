// Underlines each problem, and on hover shows its message and its fixes.
import type { EditorState, Extension, Text } from "@codemirror/state";
import { Decoration, hoverTooltip } from "@codemirror/view";
import { editorInfoField } from "obsidian";

import type Wikiwright from "../main";
import type { Diagnostic, Position } from "../sidecar/protocol";
import { addButton } from "../ui/buttons";
import { pathOf, pushedDecorations } from "./pushed";
import { quickFixes } from "./quick-fixes";

const SEVERITIES = ["warning", "error", "warning", "information", "information"];

/** Our own field and not `@codemirror/lint`, whose one set of diagnostics other plugins also replace. */
export function underlines(plugin: Wikiwright): Extension {
  const { notes, sidecar } = plugin;
  const field = pushedDecorations({
    subscribe(refresh) {
      notes.syncSoon();
      const ends = [notes.diagnosed.subscribe(refresh), sidecar.statusChanged.subscribe(refresh)];
      return () => ends.forEach((end) => end());
    },
    decorations({ doc }, path) {
      if (["missing", "failed", "stopped"].includes(sidecar.status.state)) return Decoration.none;
      const note = notes.get(path);
      if (!note?.diagnostics || note.text.length !== doc.length || note.text !== doc.toString()) return null;
      return Decoration.set(
        note.diagnostics.flatMap((diagnostic) => markOf(doc, diagnostic)),
        true,
      );
    },
  });

  const hover = hoverTooltip(
    ({ state }, position, side) => {
      const found: { from: number; to: number; diagnostic: Diagnostic }[] = [];
      state.field(field).between(position, position, (from, to, { spec }) => {
        const isBeside = (position === from && side < 0) || (position === to && side > 0);
        if (!isBeside) found.push({ from, to, diagnostic: (spec as { diagnostic: Diagnostic }).diagnostic });
      });
      const [first] = found;
      if (!first) return null;
      const messages = found.map(({ diagnostic }) => diagnostic.message);
      return { pos: first.from, end: first.to, create: () => ({ dom: hoverCard(plugin, state, position, messages) }) };
    },
    { hideOnChange: true },
  );
  return [field, hover];
}

function markOf(doc: Text, diagnostic: Diagnostic) {
  const offset = ({ line, character }: Position) => {
    const { from, to } = doc.line(Math.min(line + 1, doc.lines));
    return Math.min(from + character, to);
  };
  const [start, end] = [offset(diagnostic.range.start), offset(diagnostic.range.end)];
  // A problem of the whole note has no width of its own.
  const { from, to } = start < end ? { from: start, to: end } : doc.lineAt(start);
  const mark = Decoration.mark({
    class: `wikiwright-mark wikiwright-mark-${SEVERITIES[diagnostic.severity]}`,
    diagnostic,
  });
  return from < to ? [mark.range(from, to)] : [];
}

function hoverCard(plugin: Wikiwright, state: EditorState, position: number, messages: string[]): HTMLElement {
  const el = createDiv("wikiwright-hover");
  for (const text of messages) el.createDiv({ cls: "wikiwright-hover-message", text });
  const [editor, path] = [state.field(editorInfoField).editor, pathOf(state)];
  if (!editor || path === undefined) return el;
  const addFixes = async () => {
    const fixes = await quickFixes(plugin, editor, path, editor.offsetToPos(position));
    const list = fixes.length ? el.createDiv("wikiwright-hover-fixes") : el;
    for (const { title, certain, apply } of fixes)
      addButton(list, { text: title, run: apply }).toggleClass("mod-certain", certain);
  };
  addFixes().catch(() => undefined); // The message is worth showing without them.
  return el;
}
