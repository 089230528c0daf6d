import type { App } from "./app";
import { setIcon, setTooltip } from "./helpers";

export abstract class BaseComponent<El extends HTMLElement = HTMLElement> {
  disabled = false;

  constructor(protected readonly el: El) {}

  setDisabled(isDisabled: boolean): this {
    this.el.toggleAttribute("disabled", (this.disabled = isDisabled));
    return this;
  }

  protected with(change: unknown): this;
  protected with(): this {
    return this;
  }
}

abstract class Clickable<El extends HTMLElement> extends BaseComponent<El> {
  setIcon(icon: string): this {
    return this.with(setIcon(this.el, icon));
  }

  setTooltip(tooltip: string): this {
    return this.with(setTooltip(this.el, tooltip));
  }

  onClick(callback: (event: MouseEvent) => unknown): this {
    return this.with(this.el.addEventListener("click", callback));
  }
}

export class ButtonComponent extends Clickable<HTMLButtonElement> {
  buttonEl = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("button"));
  }

  setButtonText(text: string): this {
    return this.with(this.el.setText(text));
  }

  setClass(name: string): this {
    return this.with(this.el.addClass(name));
  }

  setCta(): this {
    return this.setClass("mod-cta");
  }

  removeCta(): this {
    return this.with(this.el.removeClass("mod-cta"));
  }
}

export class ExtraButtonComponent extends Clickable<HTMLElement> {
  extraSettingsEl = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createDiv("clickable-icon"));
  }
}

abstract class Valued<El extends HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement> extends BaseComponent<El> {
  getValue(): string {
    return this.el.value;
  }

  setValue(value: string): this {
    return this.with((this.el.value = value));
  }

  onChange(callback: (value: string) => unknown): this {
    return this.with(this.el.addEventListener("input", () => callback(this.el.value)));
  }
}

abstract class Typed<El extends HTMLInputElement | HTMLTextAreaElement> extends Valued<El> {
  inputEl = this.el;

  setPlaceholder(placeholder: string): this {
    return this.with((this.el.placeholder = placeholder));
  }
}

export class TextComponent extends Typed<HTMLInputElement> {
  constructor(parent: HTMLElement) {
    super(parent.createEl("input", { type: "text" }));
  }
}

export class SearchComponent extends Typed<HTMLInputElement> {
  constructor(parent: HTMLElement) {
    super(parent.createDiv("search-input-container").createEl("input", { type: "search" }));
  }
}

export class TextAreaComponent extends Typed<HTMLTextAreaElement> {
  constructor(parent: HTMLElement) {
    super(parent.createEl("textarea"));
  }
}

export class DropdownComponent extends Valued<HTMLSelectElement> {
  selectEl = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("select", "dropdown"));
  }

  addOption(value: string, text: string): this {
    return this.with(this.el.createEl("option", { value, text }));
  }

  addOptions(options: Record<string, string>): this {
    return this.with(Object.entries(options).map((option) => this.addOption(...option)));
  }
}

export class ToggleComponent extends BaseComponent<HTMLInputElement> {
  toggleEl: HTMLElement = this.el;

  constructor(parent: HTMLElement) {
    super(parent.createEl("input", { cls: "checkbox-container", type: "checkbox" }));
  }

  getValue(): boolean {
    return this.el.checked;
  }

  setValue(isOn: boolean): this {
    return this.with((this.el.checked = isOn));
  }

  onChange(callback: (isOn: boolean) => unknown): this {
    return this.with(this.el.addEventListener("change", () => callback(this.el.checked)));
  }
}

/** A list of the secrets' names. Its value is a name, never the secret. */
export class SecretComponent extends BaseComponent<HTMLSelectElement> {
  constructor(app: App, parent: HTMLElement) {
    super(parent.createEl("select", "dropdown"));
    for (const value of ["", ...app.secretStorage.listSecrets()])
      this.el.createEl("option", { value, text: value || "Link…" });
  }

  setValue(name: string): this {
    return this.with((this.el.value = name));
  }

  onChange(callback: (name: string | null) => unknown): this {
    return this.with(this.el.addEventListener("input", () => callback(this.el.value || null)));
  }
}
