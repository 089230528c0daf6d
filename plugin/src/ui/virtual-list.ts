// A list that draws only the rows in sight, so that its length costs nothing.

const SPARE_ROWS = 4;

export interface ListOptions<Row> {
  label: string;
  /** In pixels: the least that a row takes. One that needs more is measured when it is drawn. */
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
  /** Where each row starts, and last where the list ends. */
  private tops = new Float64Array(1);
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
    const { tops } = this;
    this.rows = rows;
    // What was measured at each place stays as the guess, so that the list does not jump.
    this.tops = new Float64Array(rows.length + 1);
    for (let index = 1; index <= rows.length; index++) {
      this.tops[index] = tops[index] ?? this.top(index - 1) + this.options.rowHeight;
    }
    this.current = Math.max(Math.min(current, rows.length - 1), 0);
    this.canvas.empty();
    this.drawn.clear();
    this.draw();
  }

  /** Call it when the list's size changes. */
  draw(): void {
    const { rowHeight } = this.options;
    const inSight = Math.max(this.tops.findIndex((top) => top > this.el.scrollTop) - 1, 0);
    const first = Math.max(inSight - SPARE_ROWS, 0);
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
    this.measure(first, end, inSight);
    this.el.setAttr("aria-activedescendant", this.drawn.get(this.current)?.id ?? null);
  }

  moveTo(index: number): void {
    this.current = Math.max(Math.min(index, this.rows.length - 1), 0);
    // Twice: the first drawing tells how high the rows there are.
    for (let pass = 0; pass < 2; pass++) {
      const lowest = this.top(this.current + 1) - this.el.clientHeight;
      this.el.scrollTop = Math.min(this.top(this.current), Math.max(this.el.scrollTop, lowest));
      this.draw();
    }
  }

  private top(index: number): number {
    return this.tops[index] ?? 0;
  }

  private measure(first: number, end: number, inSight: number): void {
    const [anchor, oldEnd] = [this.top(inSight), this.top(end)];
    for (let index = first; index < end; index++) {
      this.tops[index + 1] = this.top(index) + (this.drawn.get(index)?.offsetHeight || this.options.rowHeight);
    }
    const growth = this.top(end) - oldEnd;
    for (let index = end + 1; growth && index < this.tops.length; index++) this.tops[index] = this.top(index) + growth;
    for (const [index, el] of this.drawn) el.setCssProps({ "--wikiwright-row-top": `${this.top(index)}px` });
    this.canvas.setCssProps({ "--wikiwright-list-height": `${this.top(this.rows.length)}px` });
    if (this.top(inSight) !== anchor) this.el.scrollTop += this.top(inSight) - anchor;
  }

  private drawRow(row: Row, index: number): HTMLElement {
    const el = this.canvas.createDiv({ cls: "wikiwright-row", attr: { id: `${this.id}-${index}`, role: "treeitem" } });
    this.options.render(el, row);
    for (const button of el.findAll("button")) button.tabIndex = -1; // The list is one tab stop.
    // A row's button would lose the focus with the next drawing. The list takes it before the button acts, which may open a dialog.
    const select = () => {
      this.moveTo(index);
      this.el.focus({ preventScroll: true });
    };
    el.addEventListener("click", select, { capture: true });
    el.addEventListener("click", (event) => {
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
