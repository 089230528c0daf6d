import { type App, FuzzySuggestModal } from "obsidian";

/** Lets the user choose one item by typing. Nothing is called if they press Escape. */
export function pick<Item>(
  app: App,
  placeholder: string,
  items: Item[],
  textOf: (item: Item) => string,
  onPick: (item: Item) => unknown,
): void {
  const modal = new (class extends FuzzySuggestModal<Item> {
    getItems = () => items;
    getItemText = textOf;
    onChooseItem = (item: Item) => void onPick(item);
  })(app);
  modal.setPlaceholder(placeholder);
  modal.open();
}
