/** A few listeners that are called often. Emitting allocates nothing. */
export class Signal<T = void> {
  private listeners: ((value: T) => void)[] = []

  /** Returns the function that removes the listener. */
  add(listener: (value: T) => void): () => void {
    this.listeners = [...this.listeners, listener]
    return () => void (this.listeners = this.listeners.filter((other) => other !== listener))
  }

  emit(value: T): void {
    const { listeners } = this
    for (let i = 0; i < listeners.length; i++) listeners[i](value)
  }
}
