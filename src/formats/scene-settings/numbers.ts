const DECIMAL = /[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/iy
const GAP = /\s*,\s*|\s+/y

/** Where a match that starts at `at` ends, or -1. Unlike `exec` and `split`, it leaves no garbage. */
function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at
  return pattern.test(text) ? pattern.lastIndex : -1
}

/** A finite decimal number. `Number` alone would take "" and "0x10" too. */
export function readNumber(text: string): number | undefined {
  const value = endOf(DECIMAL, text, 0) === text.length ? Number(text) : NaN
  return Number.isFinite(value) ? value + 0 : undefined
}

/** How many numbers a text is, or 0 if it is anything else. */
function countNumbers(text: string): number {
  for (let count = 1, at = 0; at >= 0; count++) {
    const end = endOf(DECIMAL, text, at)
    if (end === text.length) return count
    at = end < 0 ? end : endOf(GAP, text, end)
  }
  return 0
}

/** Numbers with spaces or a comma between them. */
export function readNumbers(written: string): number[] | undefined {
  const text = written.trim()
  const count = countNumbers(text)
  if (count === 0) return undefined
  // oxlint-disable-next-line unicorn/no-new-array -- one that grows has room for 17, and a level keeps thousands
  const numbers = new Array<number>(count)
  for (let i = 0, at = 0; i < count; i++) {
    const end = endOf(DECIMAL, text, at)
    numbers[i] = Number(text.slice(at, end))
    if (!Number.isFinite(numbers[i])) return undefined
    at = endOf(GAP, text, end)
  }
  return numbers
}
