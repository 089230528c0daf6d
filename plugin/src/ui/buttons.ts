import { setIcon, setTooltip } from "obsidian";

export interface Action {
  text: string;
  run: (event: MouseEvent) => unknown;
  /** The one that the user most likely wants. */
  primary?: boolean;
}

export function addButton(parent: HTMLElement, { text, run, primary }: Action): HTMLButtonElement {
  const button = parent.createEl("button", { text, type: "button", cls: primary ? "mod-cta" : [] });
  button.addEventListener("click", run);
  return button;
}

/** A row of buttons that wraps in a narrow sidebar. */
export function addButtons(parent: HTMLElement, actions: Action[]): HTMLElement {
  const row = parent.createDiv("wikiwright-buttons");
  for (const action of actions) addButton(row, action);
  return row;
}

export function addIconButton(parent: HTMLElement, icon: string, { text, run }: Action): HTMLButtonElement {
  const button = parent.createEl("button", { type: "button", cls: ["clickable-icon", "wikiwright-icon-button"] });
  setIcon(button, icon);
  setTooltip(button, text);
  button.addEventListener("click", run);
  return button;
}

/** For an element that acts as a button or a link without being one. */
export function onActivate(el: HTMLElement, role: string, run: (event: MouseEvent | KeyboardEvent) => unknown): void {
  el.setAttrs({ role, tabindex: 0 });
  el.addEventListener("click", run);
  el.addEventListener("keydown", (event) => {
    if (event.target !== el || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    run(event);
  });
}
