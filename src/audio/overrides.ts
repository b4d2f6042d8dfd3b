/** Values that are laid over one field. The latest counts, they may go in any order, and the last to go restores the field. */
export class Overrides<Holder, Key extends keyof Holder> {
  /** Each keeps what it covers. */
  private readonly layers: { covered: Holder[Key] }[] = []

  constructor(
    private readonly holder: Holder,
    private readonly key: Key,
  ) {}

  /** Sets the field, if there is a value, until the result is called. */
  add(value: Holder[Key] | undefined): () => void {
    if (value === undefined) return () => {}
    const { holder, key, layers } = this
    const layer = { covered: holder[key] }
    layers.push(layer)
    holder[key] = value
    return () => {
      const index = layers.indexOf(layer)
      layers.splice(index, 1)
      if (index < layers.length) layers[index].covered = layer.covered
      else holder[key] = layer.covered
    }
  }
}
