/** Something that happens. Pass what `subscribe` returns to a component's `register`. */
export class Signal<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  subscribe(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of [...this.listeners]) {
      try {
        listener(value);
      } catch (error) {
        console.error(error); // One broken view must not keep the news from the others.
      }
    }
  }
}
