import type Wikiwright from "../main";
import { revealPanel } from "../ui/panel";
import { noticeError } from "../ui/states";
import { ASK_VIEW, AskPanel, RERANKER } from "../views/ask/panel";

export function register(plugin: Wikiwright): void {
  const open = async (question?: string) => {
    const panel = await revealPanel(plugin.app, ASK_VIEW, AskPanel);
    if (question) panel?.ask(question);
    else panel?.focus();
  };
  plugin.registerView(ASK_VIEW, (leaf) => new AskPanel(leaf, plugin));
  plugin.addCommand({ id: "ask", name: "Ask the wiki", callback: () => open().catch(noticeError) });
  plugin.addCommand({
    id: "ask-about-selection",
    name: "Ask the wiki about the selection",
    editorCheckCallback: (checking, editor) => {
      const selection = editor.getSelection().trim();
      if (selection && !checking) open(selection).catch(noticeError);
      return selection !== "";
    },
  });
  plugin.device.addSection({
    heading: "Asking",
    fields: [
      {
        kind: "toggle",
        key: "alwaysAllowSources",
        name: "Always allow sources",
        description: "Answers read source summaries without asking first. Applies to this device only.",
      },
      {
        kind: "toggle",
        key: RERANKER,
        name: "Rerank passages",
        description:
          "A local model reads the best passages for an English question and orders them. Needs the models extra, and downloads 90 MB from Hugging Face once.",
      },
      {
        kind: "toggle",
        key: "embeddingModel",
        name: "Search by meaning",
        description:
          "Also finds English pages that use other words than the question. Needs the models extra, and downloads a 90 MB model from Hugging Face once. Your notes stay on this device.",
      },
    ],
  });
}
