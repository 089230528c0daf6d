// The fixes that are plans: each is shown as a diff before it is written.
import type { Cause, Problem } from "@schema/check";
import { type FixOneParams, type FixParams, operations } from "@schema/links";
import { Menu, Notice } from "obsidian";

import type Wikiwright from "../../main";
import { pick } from "../../ui/pick";
import { openPlanModal } from "../../ui/plan-modal";
import { renderSkipped } from "../../ui/states";
import { count } from "../../ui/text";

export const NO_FIX = "This problem has no automatic fix.";

export function fixLinks(plugin: Wikiwright, title: string, params: FixParams): void {
  const rest = (remaining: number) =>
    remaining ? ` ${count(remaining, "link problem remains", "link problems remain")}.` : "";
  openPlanModal(plugin, title, {
    plan: (_, options) => plugin.sidecar.call(operations.fix, params, options),
    renderPreview: (el, { fixed }) =>
      el.createDiv({ text: `${count(fixed, "link")} will be fixed. The text that readers see stays.` }),
    renderReport(el, { fixed, remaining, skipped }, applied) {
      if (applied) el.createDiv({ text: `${count(fixed, "link")} fixed.${rest(remaining)}` });
      renderSkipped(el, skipped);
    },
    nothingText: "No link has a certain fix",
  });
}

/** With `only`, the cause's other problems stay. */
export function fixCause(plugin: Wikiwright, { id, title, certain, target, choices }: Cause, only?: Problem[]): void {
  const places = only?.map(({ path, line, column }) => ({ path, line, column }));
  if (certain) return fixLinks(plugin, title, { causes: [id], places });
  if (target === null) return;
  const fix = (path: string) =>
    fixLinks(plugin, `Link "${target}" to ${path}`, { causes: [], picks: [{ target, path }], places });
  pick(plugin.app, `Which file do the links to "${target}" mean?`, choices, String, fix);
}

export function fixOne(plugin: Wikiwright, params: FixOneParams): void {
  openPlanModal(plugin, params.title, {
    plan: (_, options) => plugin.sidecar.call(operations.fixOne, params, options),
  });
}

/** A menu of one problem's fixes, under `anchor`. */
export async function showFixes(
  plugin: Wikiwright,
  { path, line, column }: Problem,
  anchor: HTMLElement,
): Promise<void> {
  const { left, bottom } = anchor.getBoundingClientRect();
  const { fixes } = await plugin.sidecar.call(operations.fixes, { path, line, column });
  if (!fixes.length) return void new Notice(NO_FIX);
  const menu = new Menu();
  for (const { title, certain } of fixes) {
    const run = () => fixOne(plugin, { path, line, column, title });
    menu.addItem((item) =>
      item
        .setTitle(title)
        .setIcon(certain ? "check" : "wrench")
        .onClick(run),
    );
  }
  menu.showAtPosition({ x: left, y: bottom }, anchor.doc);
}
