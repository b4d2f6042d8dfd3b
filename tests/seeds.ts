/** The seeds of a range such as `1-10`. `FOOTLIGHT_SEEDS=100-199` plays those instead. */
export function seeds(usual) {
  const [first, last = first] = (process.env.FOOTLIGHT_SEEDS ?? usual).split('-').map(Number)
  return Array.from({ length: last - first + 1 }, (_, i) => first + i)
}
