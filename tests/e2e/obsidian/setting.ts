import type * as api from "obsidian";

import type { App } from "./app";
import * as controls from "./controls";

export class Setting {
  settingEl: HTMLElement = createDiv("setting-item");
  infoEl: HTMLElement = this.settingEl.createDiv("setting-item-info");
  nameEl: HTMLElement = this.infoEl.createDiv("setting-item-name");
  descEl: HTMLElement = this.infoEl.createDiv("setting-item-description");
  controlEl: HTMLElement = this.settingEl.createDiv("setting-item-control");

  constructor(parent: HTMLElement) {
    parent.append(this.settingEl);
  }

  setName(name: string | DocumentFragment): this {
    this.nameEl.setText(name);
    return this;
  }

  setDesc(description: string | DocumentFragment): this {
    this.descEl.setText(description);
    return this;
  }

  setClass(name: string): this {
    this.settingEl.addClass(name);
    return this;
  }

  setHeading(): this {
    return this.setClass("setting-item-heading");
  }

  addComponent(create: (el: HTMLElement) => unknown): this {
    create(this.controlEl);
    return this;
  }

  addButton = this.adder(controls.ButtonComponent);
  addExtraButton = this.adder(controls.ExtraButtonComponent);
  addText = this.adder(controls.TextComponent);
  addTextArea = this.adder(controls.TextAreaComponent);
  addSearch = this.adder(controls.SearchComponent);
  addToggle = this.adder(controls.ToggleComponent);
  addDropdown = this.adder(controls.DropdownComponent);

  private adder<Control>(Kind: new (parent: HTMLElement) => Control) {
    return (build: (control: Control) => unknown) => this.addComponent((el) => build(new Kind(el)));
  }
}

export class PluginSettingTab {
  containerEl: HTMLElement = createDiv("vertical-tab-content");
  private readonly rowCleanUps: ((() => void) | void)[] = [];

  constructor(public app: App) {}

  getSettingDefinitions(): api.SettingDefinitionItem[] {
    return [];
  }

  display(): void {}

  hide(): void {
    for (const cleanUp of this.rowCleanUps.splice(0)) cleanUp?.();
  }

  /** Only groups of rows that render themselves. */
  _showDefinitions(): void {
    this.containerEl.empty();
    for (const { heading = "", items = [] } of this.getSettingDefinitions() as api.SettingDefinitionGroup[]) {
      new Setting(this.containerEl).setName(heading).setHeading();
      for (const row of items as api.SettingDefinitionRender[]) {
        const setting = new Setting(this.containerEl).setName(row.name).setDesc(row.desc ?? "");
        this.rowCleanUps.push(row.render(setting as never, undefined as never));
      }
    }
  }
}
