// A list that draws only the rows in sight, so that its length costs nothing.

const SPARE_ROWS = 4;

export interface ListOptions<Row> {
  label: string;
  /** In pixels; the rows get it as `--wikiwright-row-height`. */
  rowHeight: number;
  render: (el: HTMLElement, row: Row) => void;
  /** A click, or Enter. */
  activate: (row: Row, event: MouseEvent | KeyboardEvent) => void;
  /** Any other key on the current row. Return true if it meant something. */
  onKey: (row: Row, event: KeyboardEvent, el: HTMLElement) => boolean;
}

let lists = 0;

export class VirtualList<Row> {
  readonly el: HTMLElement;
  private readonly id = `wikiwright-list-${lists++}`;
  private readonly canvas: HTMLElement;
  private readonly drawn = new Map<number, HTMLElement>();
  private rows: Row[] = [];
  private current = 0;

  constructor(
    parent: HTMLElement,
    private readonly options: ListOptions<Row>,
  ) {
    this.el = parent.createDiv({
      cls: "wikiwright-list",
      attr: { role: "tree", tabindex: 0, "aria-description": options.label },
    });
    this.el.setCssProps({ "--wikiwright-row-height": `${options.rowHeight}px` });
    this.canvas = this.el.createDiv("wikiwright-list-rows");
    this.el.addEventListener("scroll", () => this.draw(), { passive: true });
    this.el.addEventListener("keydown", (event) => this.press(event) && event.preventDefault());
  }

  /** The scroll position stays. */
  setRows(rows: Row[], current = this.current): void {
    this.rows = rows;
    this.current = Math.max(Math.min(current, rows.length - 1), 0);
    this.canvas.setCssProps({ "--wikiwright-rows": String(rows.length) });
    this.canvas.empty();
    this.drawn.clear();
    this.draw();
  }

  /** Call it when the list's height changes. */
  draw(): void {
    const { rowHeight } = this.options;
    const first = Math.max(Math.floor(this.el.scrollTop / rowHeight) - SPARE_ROWS, 0);
    const end = Math.min(first + Math.ceil(this.el.clientHeight / rowHeight) + 2 * SPARE_ROWS, this.rows.length);
    for (const [index, el] of this.drawn) {
      if (index >= first && index < end) continue;
      el.remove();
      this.drawn.delete(index);
    }
    this.rows.slice(first, end).forEach((row, offset) => {
      const index = first + offset;
      const el = this.drawn.get(index) ?? this.drawRow(row, index);
      el.setAttr("aria-selected", index === this.current);
    });
    this.el.setAttr("aria-activedescendant", this.drawn.get(this.current)?.id ?? null);
  }

  moveTo(index: number): void {
    const { rowHeight } = this.options;
    this.current = Math.max(Math.min(index, this.rows.length - 1), 0);
    const top = this.current * rowHeight;
    this.el.scrollTop = Math.min(top, Math.max(this.el.scrollTop, top + rowHeight - this.el.clientHeight));
    this.draw();
  }

  private drawRow(row: Row, index: number): HTMLElement {
    const el = this.canvas.createDiv({ cls: "wikiwright-row", attr: { id: `${this.id}-${index}`, role: "treeitem" } });
    el.setCssProps({ "--wikiwright-row": String(index) });
    this.options.render(el, row);
    for (const button of el.findAll("button")) button.tabIndex = -1; // The list is one tab stop.
    el.addEventListener("click", (event) => {
      this.moveTo(index);
      if (!el.findAll("button").some((button) => button.contains(event.targetNode))) this.options.activate(row, event);
    });
    this.drawn.set(index, el);
    return el;
  }

  private press(event: KeyboardEvent): boolean {
    const page = Math.floor(this.el.clientHeight / this.options.rowHeight);
    const moves: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    };
    const [row, move] = [this.rows[this.current], moves[event.key]];
    if (row === undefined) return false;
    if (move !== undefined) this.moveTo(this.current + move);
    else if (event.key === "Enter") this.options.activate(row, event);
    else return this.options.onKey(row, event, this.drawn.get(this.current) ?? this.el);
    return true;
  }
}
