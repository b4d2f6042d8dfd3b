const DECIMAL = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i

/** A finite decimal number. `Number` alone would take "" and "0x10" too. */
export function readNumber(text: string): number | undefined {
  const value = DECIMAL.test(text) ? Number(text) : NaN
  return Number.isFinite(value) ? value + 0 : undefined
}

/** Numbers with spaces or a comma between them. */
export function readNumbers(text: string): number[] | undefined {
  const numbers: number[] = []
  for (const part of text.split(',')) {
    for (const word of part.trim().split(/\s+/)) {
      const value = readNumber(word)
      if (value === undefined) return undefined
      numbers.push(value)
    }
  }
  return numbers
}
