import { Modal } from "obsidian";

import type Wikiwright from "../main";
import { type FlowOptions, PlanFlow } from "./plan-flow";

/** Runs a `PlanFlow` in a dialog. */
export function openPlanModal<Report>(plugin: Wikiwright, title: string, options: FlowOptions<Report>): Modal {
  const modal = new Modal(plugin.app).setTitle(title);
  modal.modalEl.addClass("wikiwright-modal");
  const flow = new PlanFlow(plugin.sidecar, modal.contentEl.createDiv(), { ...options, onClose: () => modal.close() });
  modal.onClose = () => {
    flow.dispose();
    options.onClose?.();
  };
  modal.open();
  flow.el.focus();
  void flow.start();
  return modal;
}
