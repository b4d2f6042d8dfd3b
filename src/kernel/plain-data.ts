const DEEPEST = 64

/** Whether JSON gives a value back as it was. A property that is undefined counts as absent. */
export function isPlainData(value: unknown, levels = DEEPEST): boolean {
  if (typeof value === 'number') return Number.isFinite(value)
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean'
  if (value === null) return true
  if (levels === 0) return false
  if (Array.isArray(value)) return Array.from(value).every((item) => isPlainData(item, levels - 1))
  const prototype: unknown = Object.getPrototypeOf(value)
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return false
  return Object.values(value).every((item) => item === undefined || isPlainData(item, levels - 1))
}

/** What JSON makes of a value: undefined, where it can make nothing. */
export function copyAsJson(value: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(value))
  } catch {
    return undefined
  }
}
