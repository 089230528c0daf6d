import { type Plugin, setIcon, setTooltip } from "obsidian";

import { onActivate } from "./buttons";

/** Returns the function that sets what it shows. With no text it is hidden. */
export function addStatusItem(plugin: Plugin, name: string, onClick: () => unknown) {
  const el = plugin.addStatusBarItem();
  el.addClass("mod-clickable", "wikiwright-status", `wikiwright-status-${name}`);
  onActivate(el, "button", onClick);
  el.hide();
  return (icon: string, text: string, tooltip: string): void => {
    el.empty();
    setIcon(el.createSpan("status-bar-item-icon"), icon);
    el.createSpan({ text });
    setTooltip(el, tooltip, { placement: "top" });
    el.toggle(text !== "");
  };
}
