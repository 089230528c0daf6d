import type * as api from "obsidian";

type Callback = (...data: never[]) => unknown;

interface Ref {
  events: Events;
  name: string;
  callback: Callback;
}

export class Events {
  private readonly refs = new Set<Ref>();

  on(name: string, callback: Callback): api.EventRef {
    const ref = { events: this, name, callback };
    this.refs.add(ref);
    return ref;
  }

  offref(ref: api.EventRef): void {
    this.refs.delete(ref as Ref);
  }

  trigger(name: string, ...data: unknown[]): void {
    for (const ref of [...this.refs]) if (ref.name === name) ref.callback(...(data as never[]));
  }
}

export class Component {
  private isLoaded = false;
  private readonly kids = new Set<Component>();
  private readonly cleanUps: (() => unknown)[] = [];

  load(): void {
    if (this.isLoaded) return;
    this.isLoaded = true;
    this.onload();
    for (const child of this.kids) child.load();
  }

  unload(): void {
    if (!this.isLoaded) return;
    this.isLoaded = false;
    for (const child of this.kids) this.removeChild(child);
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
    this.onunload();
  }

  onload(): void {}

  onunload(): void {}

  addChild<Child extends Component>(child: Child): Child {
    this.kids.add(child);
    if (this.isLoaded) child.load();
    return child;
  }

  removeChild<Child extends Component>(child: Child): Child {
    if (this.kids.delete(child)) child.unload();
    return child;
  }

  register(cleanUp: () => unknown): void {
    this.cleanUps.push(cleanUp);
  }

  registerEvent(ref: api.EventRef): void {
    this.register(() => (ref as Ref).events.offref(ref));
  }

  registerDomEvent(
    el: EventTarget,
    type: string,
    callback: (event: never) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void {
    el.addEventListener(type, callback as EventListener, options);
    this.register(() => el.removeEventListener(type, callback as EventListener, options));
  }

  registerInterval(id: number): number {
    this.register(() => clearInterval(id));
    return id;
  }
}

export class MarkdownRenderChild extends Component {
  constructor(public containerEl: HTMLElement) {
    super();
  }
}
