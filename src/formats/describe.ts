const LONGEST_TEXT = 80

/** A short form of any value, for an error message. Unlike JSON it shows NaN and undefined. */
export function describe(value: unknown, depth = 0): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, LONGEST_TEXT))
  if (typeof value === 'function') return 'a function'
  if (typeof value !== 'object' || value === null) return String(value)
  if (depth > 1) return '…'
  const parts = Array.isArray(value)
    ? value.slice(0, 6).map((item) => describe(item, depth + 1))
    : Object.entries(value)
        .slice(0, 6)
        .map(([key, item]) => `${key}: ${describe(item, depth + 1)}`)
  return Array.isArray(value) ? `[${parts.join(', ')}]` : `{ ${parts.join(', ')} }`
}

/** What was thrown, as an Error. */
export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(typeof thrown === 'string' ? thrown : describe(thrown))
}
