// The part of the editor's look that matters to a plugin: markup hidden away from the cursor.
import { type EditorState, type Range, StateField } from "@codemirror/state";
import { Decoration, EditorView } from "@codemirror/view";

/** Each pattern's groups are the markup before, the text, and the markup after. */
const MARKUP: [RegExp, string][] = [
  [/(!?\[\[(?:[^\]|\n]*\|)?)([^\]\n]+)(\]\])/g, "cm-hmd-internal-link"],
  [/(?<!\[)(\[)([^[\]\n]+)(\]\([^)\s]+\))/g, "cm-link"],
  [/(\*\*)([^*\n]+)(\*\*)/g, "cm-strong"],
  [/(`)([^`\n]+)(`)/g, "cm-inline-code"],
];

export const editorLivePreviewField = StateField.define<boolean>({ create: () => true, update: (value) => value });

function decorate(state: EditorState) {
  const text = state.doc.toString();
  const { from, to } = state.selection.main;
  const ranges: Range<Decoration>[] = [];
  const hide = (start: number, end: number, around: [number, number]) => {
    const isAway = to < around[0] || from > around[1];
    if (state.field(editorLivePreviewField) && isAway) ranges.push(Decoration.replace({}).range(start, end));
  };
  const properties = /^---\n[^]*?\n---(?=\n|$)/.exec(text)?.[0].length ?? 0;
  for (let at = 0; at < properties; at = state.doc.lineAt(at).to + 1) {
    ranges.push(Decoration.line({ class: "cm-hmd-frontmatter" }).range(at));
  }
  for (const { index, 0: line, 1: marks = "" } of text.matchAll(/^(#{1,6}) .*/gm)) {
    ranges.push(Decoration.line({ class: `HyperMD-header HyperMD-header-${marks.length}` }).range(index));
    hide(index, index + marks.length + 1, [index, index + line.length]);
  }
  for (const [pattern, name] of MARKUP) {
    for (const { index, 0: all, 1: before = "", 3: after = "" } of text.matchAll(pattern)) {
      const end = index + all.length;
      ranges.push(Decoration.mark({ class: name }).range(index, end));
      hide(index, index + before.length, [index, end]);
      hide(end - after.length, end, [index, end]);
    }
  }
  return Decoration.set(ranges, true);
}

export const livePreview = EditorView.decorations.compute(["doc", "selection"], decorate);
