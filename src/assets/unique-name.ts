/** `base`, or else `base_1`, `base_2` and so on. `uses` remembers the names taken, and the last number given to each. */
export function uniqueName(base: string, uses: Map<string, number>): string {
  let name = base
  let number = uses.get(base) ?? 0
  while (uses.has(name)) name = `${base}_${++number}`
  uses.set(name, 0).set(base, number)
  return name
}
