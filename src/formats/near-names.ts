const MOST_SUGGESTIONS = 5

/** Edits between two texts, where swapping neighbours counts as one. */
function editDistance(a: string, b: string): number {
  let twoBack: number[] = []
  let last = Array.from({ length: b.length + 1 }, (_, j) => j)
  for (let i = 1; i <= a.length; i++) {
    const row = [i]
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(last[j] + 1, row[j - 1] + 1, last[j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1))
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1])
        row[j] = Math.min(row[j], twoBack[j - 2] + 1)
    }
    twoBack = last
    last = row
  }
  return last[b.length]
}

export const quoteAll = (names: readonly string[]): string => names.map((name) => `"${name}"`).join(', ')

/** A sentence for an error message that offers the known names nearest to a wrong one, or else the first few. */
export function suggest(wrong: string, known: Iterable<string>): string {
  const all = [...known]
  const wanted = wrong.toLowerCase()
  const near = all
    .map((name) => ({ name, distance: editDistance(wanted, name.toLowerCase()) }))
    .filter(({ name, distance }) => distance <= Math.max(1, wanted.length / 3) || name.toLowerCase().includes(wanted))
    .toSorted((a, b) => a.distance - b.distance)
    .map(({ name }) => name)
  if (near.length > 0) return `Did you mean ${quoteAll(near.slice(0, MOST_SUGGESTIONS))}?`
  if (all.length === 0) return 'There are none.'
  const shown = all.slice(0, MOST_SUGGESTIONS * 2)
  return `There are ${quoteAll(shown)}${all.length > shown.length ? ` and ${all.length - shown.length} more` : ''}.`
}
