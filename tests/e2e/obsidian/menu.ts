import { Component } from "./component";
import { setIcon } from "./helpers";

export class MenuItem {
  readonly _el = createDiv({ cls: "menu-item", attr: { role: "menuitem" } });
  private readonly iconEl = this._el.createDiv("menu-item-icon");
  private readonly titleEl = this._el.createDiv("menu-item-title");

  setTitle(title: string | DocumentFragment): this {
    this.titleEl.setText(title);
    return this;
  }

  setIcon(icon: string | null): this {
    if (icon) setIcon(this.iconEl, icon);
    return this;
  }

  setChecked(isChecked: boolean | null): this {
    return this.setIcon(isChecked ? "check" : null);
  }

  setDisabled(isDisabled: boolean): this {
    this._el.toggleClass("is-disabled", isDisabled);
    return this;
  }

  setSection(section: string): this {
    this._el.dataset.section = section;
    return this;
  }

  onClick(callback: (event: MouseEvent | KeyboardEvent) => unknown): this {
    this._el.addEventListener("click", (event) => this._el.hasClass("is-disabled") || callback(event));
    return this;
  }
}

export class Menu extends Component {
  private readonly el = createDiv("menu");

  addItem(build: (item: MenuItem) => unknown): this {
    const item = new MenuItem();
    build(item);
    this.el.append(item._el);
    return this;
  }

  addSeparator(): this {
    this.el.createDiv("menu-separator");
    return this;
  }

  showAtMouseEvent(event: MouseEvent): this {
    return this.showAtPosition({ x: event.clientX, y: event.clientY });
  }

  showAtPosition({ x, y }: { x: number; y: number }): this {
    document.body.append(this.el);
    const [left, top] = [
      Math.min(x, innerWidth - this.el.offsetWidth),
      Math.min(y, innerHeight - this.el.offsetHeight),
    ];
    this.el.setCssStyles({ left: `${left}px`, top: `${top}px` });
    this.load();
    this.el.addEventListener("click", () => this.hide());
    this.registerDomEvent(
      document,
      "mousedown",
      (event: MouseEvent) => this.el.contains(event.targetNode) || this.hide(),
    );
    this.registerDomEvent(document, "keydown", (event: KeyboardEvent) => event.key === "Escape" && this.hide());
    return this;
  }

  hide(): this {
    this.el.remove();
    this.unload();
    return this;
  }
}
