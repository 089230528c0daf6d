import { operations } from "@schema/memory";

import type Wikiwright from "../../main";
import type { Question } from "../../sidecar/protocol";
import { addFileLink } from "../../ui/open";
import { openPlanModal } from "../../ui/plan-modal";

/** The other doors have a working folder to start from. */
const FOLDER: Question = {
  id: "directory",
  text: "Which repository?",
  why: "The path of any folder in it, such as ~/code/shop.",
  suggested: null,
  choices: [],
  multiple: false,
  context: "",
};

/** From any other vault the change goes to the usual memory vault, whose history is not this one's. */
export function openEnrollment(plugin: Wikiwright, isMemoryVault: boolean): void {
  openPlanModal(plugin, "Enroll a repository", {
    plan: async ({ answers }, options) => {
      const directory = answers.find(({ id }) => id === FOLDER.id)?.value.trim();
      if (!directory) return { questions: [FOLDER], digest: "", plan: null, report: null };
      return plugin.sidecar.call(operations.memoryEnroll, { directory, answers }, options);
    },
    renderPreview: (el, { root }) => {
      if (!isMemoryVault) el.createDiv({ cls: "wikiwright-muted wikiwright-memory-path", text: `In the memory vault at ${root}` });
    },
    renderReport: (el, { text, entry }) => {
      el.createDiv({ text });
      if (entry && isMemoryVault) addFileLink(plugin.app, el.createDiv(), { path: entry }, "Open its index");
    },
    applyText: "Enroll",
    canUndo: isMemoryVault,
  });
}
